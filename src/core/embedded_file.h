#pragma once

#include <span>
#include <string_view>

namespace otherwords {

// A file that the build put into the program. cmake/embed.cmake defines functions that list them.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace otherwords

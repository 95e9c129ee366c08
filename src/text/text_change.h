#pragma once

#include <cstddef>
#include <string_view>

namespace otherwords {

// What turns one text into another: take `removed` code points from its end, then append `added`.
struct TextChange {
  std::size_t removed = 0;
  std::string_view added;  // The end of `after`.
};

// Both texts are UTF-8.
[[nodiscard]] TextChange change_between(std::string_view before, std::string_view after);

}  // namespace otherwords

#pragma once

#include <optional>
#include <string_view>

namespace otherwords {

struct PageFile {
  std::string_view content;
  const char* media_type;
};

// The embedded file at a URL's path, such as "/" or "/assets/index.js".
[[nodiscard]] std::optional<PageFile> find_page_file(std::string_view path);

// The page that an exported HTML file is made of.
[[nodiscard]] std::string_view viewer_page();

}  // namespace otherwords

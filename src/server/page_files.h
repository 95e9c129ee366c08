#pragma once

#include <optional>
#include <string_view>

#include "ops/export.h"

namespace otherwords {

struct PageFile {
  std::string_view content;
  const char* media_type;
};

// The embedded file at a URL's path, such as "/" or "/assets/index.js".
[[nodiscard]] std::optional<PageFile> find_page_file(std::string_view path);

[[nodiscard]] ViewerFiles viewer_files();

}  // namespace otherwords

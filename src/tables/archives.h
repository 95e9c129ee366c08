#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "bridge/bridge.h"
#include "tables/user_file.h"

// Compressed files and workbooks. Nothing is unpacked past its limit.
namespace otherwords {

[[nodiscard]] inline rust::Slice<const std::uint8_t> as_slice(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

void require_file_size(const std::string& name, std::size_t bytes, std::size_t most_bytes);

[[nodiscard]] std::string without_gzip(const std::string& name, std::string_view bytes,
                                       std::size_t most_bytes);

// A workbook's sheet as CSV, or Inspect's log as JSON.
[[nodiscard]] std::string text_of_archive(const std::string& name, std::string_view bytes,
                                          const FileOptions& options);

}  // namespace otherwords

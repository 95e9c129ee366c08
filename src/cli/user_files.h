#pragma once

#include <string>
#include <string_view>

#include "ops/limits.h"

namespace otherwords {

// A UTF-8 file, or standard input for "-". A byte order mark is dropped and CRLF becomes LF, so that the
// text does not depend on the editor that saved it.
[[nodiscard]] std::string read_text_file(const std::string& path,
                                         std::size_t most_bytes = limits::text_bytes);

// Refuses a path that cannot be written, so that no run is wasted on it.
void check_writable(const std::string& path);

// Replaces the file whole or not at all.
void write_file(const std::string& path, std::string_view content);

void write_standard_output(std::string_view content);

}  // namespace otherwords

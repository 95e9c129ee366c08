#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "record/json.h"
#include "request/document.h"
#include "request/limits.h"
#include "tables/user_file.h"

namespace otherwords {

// The text of a file, or of standard input for "-".
[[nodiscard]] std::string read_text_file(const std::string& path, const FileOptions& options);

[[nodiscard]] TextSource source_of_file(const std::string& path, std::string_view text);

// Refuses a path that cannot be written, so that no run is wasted on it. So too a file that `read_text_file`
// has read, or that is part of a model.
void check_writable(const std::string& path);

// Replaces the file whole or not at all. It keeps its mode, and links to it stay.
void write_file(const std::string& path, std::string_view content);
// The same, of what `write` gives its sink.
void write_file_in_pieces(const std::string& path, const std::function<void(const TextSink&)>& write);

void write_standard_output(std::string_view content);

struct RunName {
  std::string id;
  std::optional<int> version;
};

// From ID or ID@VERSION.
[[nodiscard]] RunName parse_run_name(const std::string& text);

// The checked JSON of a file, of standard input for "-", or of a run in the history.
[[nodiscard]] std::string open_document(const std::string& name);

// That document itself. A JSON file as we wrote it is never in memory all at once, so it may be far larger.
[[nodiscard]] std::unique_ptr<Document> read_saved_document(const std::string& name);

}  // namespace otherwords

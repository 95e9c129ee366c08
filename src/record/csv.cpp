#include "record/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "record/json.h"

namespace otherwords {
namespace {

// Some spreadsheets trim a cell before they look. A sign alone, which is a common token, is no formula.
bool looks_like_formula(std::string_view value) {
  double number = 0;  // Nor is a negative number, as in a table's own columns.
  if (std::from_chars(value.data(), value.data() + value.size(), number).ptr == value.data() + value.size() &&
      std::isfinite(number)) {
    return false;
  }
  const std::size_t first = value.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && first + 1 < value.size() &&
         std::string_view("=+-@").find(value[first]) != std::string_view::npos;
}

// A text that looks guarded is guarded too, so that taking one apostrophe away always gives it back.
bool needs_guard(std::string_view value) {
  return looks_like_formula(value.substr(std::min(value.find_first_not_of('\''), value.size())));
}

}  // namespace

bool is_guarded(std::string_view cell) { return cell.starts_with('\'') && needs_guard(cell); }

void CsvWriter::begin_cell() {
  if (std::exchange(row_has_cells_, true)) content_ += ',';
}

CsvWriter& CsvWriter::text(std::string_view value) {
  begin_cell();
  // Always quoted, so that no reader trims a token's space.
  content_ += '"';
  if (needs_guard(value)) {
    apostrophes_.push_back(content_.size());
    content_ += '\'';
  }
  for (const char c : value) content_.append(c == '"' ? 2 : 1, c);
  content_ += '"';
  return *this;
}

CsvWriter& CsvWriter::texts(std::initializer_list<std::string_view> values) {
  for (const std::string_view value : values) text(value);
  return *this;
}

CsvWriter& CsvWriter::number(std::optional<double> value) {
  begin_cell();
  if (value) content_ += fmt::to_string(*value);
  return *this;
}

std::string CsvWriter::rows_json() const {
  std::string json;
  bool begins_row = true;
  for (std::size_t at = 0; at < content_.size(); at += begins_row ? 2 : 1) {
    json += begins_row ? (at == 0 ? "[" : "],[") : ",";
    if (content_[at] == '"') {
      std::string text;
      if (std::ranges::binary_search(apostrophes_, ++at)) ++at;
      for (; content_[at] != '"' || content_[++at] == '"'; ++at) text += content_[at];
      json += write_json(text);
    } else {
      const std::size_t end = content_.find_first_of(",\r", at);
      const std::string number = content_.substr(at, end - at);
      json += number.empty() || number.find('n') != std::string::npos ? "null"
                                                                      : number;  // JSON has no inf or nan.
      at = end;
    }
    begins_row = content_[at] == '\r';
  }
  return "[" + json + "]]";
}

void CsvWriter::end_row() {
  content_ += "\r\n";
  row_has_cells_ = false;
}

}  // namespace otherwords

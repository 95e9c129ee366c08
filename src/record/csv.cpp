#include "record/csv.h"

#include <fmt/format.h>
#include <strings.h>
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

// Always quoted, so that no reader trims a token's space.
std::string text_cell(std::string_view value) {
  std::string cell = needs_guard(value) ? "\"'" : "\"";
  for (const char c : value) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

bool is_guarded(std::string_view cell) { return cell.starts_with('\'') && needs_guard(cell); }

void CsvTable::lead_with(std::span<const std::string> headings) {
  for (Column& ours : columns_) {
    const auto is_same = [&](const std::string& own) {
      return strcasecmp(own.c_str(), ours.heading.c_str()) == 0;
    };
    while (std::ranges::any_of(headings, is_same)) ours.heading.insert(0, "otherwords_");
  }
  columns_.insert(columns_.begin(), headings.size(), {});
  for (std::size_t i = 0; i < headings.size(); ++i) columns_[i].heading = headings[i];
  leading_ = headings.size();
}

CsvTable& CsvTable::set_leading(const NamedTexts& cells) {
  for (std::size_t i = 0; i < leading_; ++i) {
    // They are usually in the same order.
    const bool is_in_place = i < cells.size() && cells[i].first == columns_[i].heading;
    const auto cell = is_in_place
                          ? cells.begin() + static_cast<std::ptrdiff_t>(i)
                          : std::ranges::find(cells, columns_[i].heading, &NamedTexts::value_type::first);
    columns_[i].cell = text_cell(cell != cells.end() ? std::string_view(cell->second) : "");
  }
  return *this;
}

std::size_t CsvTable::append_column(std::string heading) {
  columns_.push_back({.heading = std::move(heading)});
  return columns_.size() - 1;
}

bool CsvTable::enter_field(const FieldInfo& info) {
  current_ = std::ranges::find(columns_, info.name, &Column::name) - columns_.begin();
  if (pass() == Pass::write) return current_ < columns_.size() && !columns_[current_].cell;
  if (info.is_column && current_ == columns_.size()) columns_.push_back({info.name, std::string(info.name)});
  return false;
}

bool CsvTable::visit_null(bool is_null, bool is_text) {
  if (is_null) columns_[current_].cell = is_text ? text_cell("") : "";
  return is_null;
}

void CsvTable::visit_integer(std::int64_t& value, std::int64_t /*lowest*/, std::int64_t /*highest*/) {
  columns_[current_].cell = fmt::to_string(value);
}
void CsvTable::visit_plain(bool& value) { columns_[current_].cell = text_cell(value ? "true" : "false"); }
// With the fewest digits that read back as the same number.
void CsvTable::visit_plain(double& value) { columns_[current_].cell = fmt::to_string(value); }
void CsvTable::visit_plain(std::string& value) { columns_[current_].cell = text_cell(value); }

void CsvTable::end_row() {
  for (Column& column : columns_) {
    if (column.cell) rows_ += *std::exchange(column.cell, std::nullopt);
    rows_ += &column == &columns_.back() ? "\r\n" : ",";
  }
}

std::string CsvTable::text() const {
  std::string header;
  for (const Column& column : columns_)
    header += text_cell(column.heading) + (&column == &columns_.back() ? "\r\n" : ",");
  return header + rows_;
}

std::string CsvTable::rows_json() const {
  const std::string content = text();
  std::string json;
  bool begins_row = true;
  for (std::size_t at = 0; at < content.size(); at += begins_row ? 2 : 1) {
    json += begins_row ? (at == 0 ? "[" : "],[") : ",";
    if (content[at] == '"') {
      std::string cell;
      for (++at; content[at] != '"' || content[++at] == '"'; ++at) cell += content[at];
      json += write_json(cell.substr(is_guarded(cell) ? 1 : 0));
    } else {
      const std::size_t end = content.find_first_of(",\r", at);
      const std::string number = content.substr(at, end - at);
      json += number.empty() || number.find('n') != std::string::npos ? "null"
                                                                      : number;  // JSON has no inf or nan.
      at = end;
    }
    begins_row = content[at] == '\r';
  }
  return "[" + json + "]]";
}

}  // namespace otherwords

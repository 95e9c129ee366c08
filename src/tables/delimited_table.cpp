#include "tables/delimited_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.h"
#include "tables/delimited_header.h"
#include "tables/delimited_records.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

// The header, then the rows.
using RecordList = std::vector<Record>;

// Removes Excel's first line `sep=;`, which may be quoted or padded, and gives its separator.
std::optional<char> take_separator_line(std::string_view& content) {
  const std::string_view line = content.substr(0, content.find_first_of("\r\n"));
  const std::string_view hint = line.substr(line.starts_with('"') ? 1 : 0);
  if (hint.size() < 5 || !(hint.starts_with("sep=") || hint.starts_with("SEP="))) return std::nullopt;
  if (hint.find_first_not_of("\",;\t ", 5) != std::string_view::npos) return std::nullopt;
  content.remove_prefix(line.size());  // Its line break stays, and with it the lines' numbers.
  return hint[4];
}

void remove_titles(RecordList& records, int header_line, std::vector<std::string>& notes) {
  const auto header = std::ranges::lower_bound(records, header_line, {}, &Record::line);
  if (header == records.begin()) return;
  const int first = records.front().line;
  const int last = std::prev(header)->line;
  notes.push_back(fmt::format(
      "{} passed over as a title, as the header is on line {}.",
      first == last ? fmt::format("Line {} was", first) : fmt::format("Lines {} to {} were", first, last),
      header_line));
  records.erase(records.begin(), header);
}

// In TSV, a quotation mark that opens one row's text and another that closes a later row's look like one
// cell.
bool has_swallowed_rows(const Record& record, std::size_t width) {
  const auto has_tabs = [](std::string_view text, std::size_t count) {
    return std::cmp_equal(std::ranges::count(text, '\t'), count);
  };
  for (std::size_t column = 0; width > 1 && column < std::min(width, record.cells.size()); ++column) {
    const std::string_view cell = record.cells[column];
    const std::size_t first_break = cell.find('\n');
    if (first_break != std::string_view::npos && has_tabs(cell.substr(0, first_break), width - 1 - column) &&
        has_tabs(cell.substr(cell.rfind('\n')), column))
      return true;
  }
  return false;
}

[[noreturn]] void refuse_quote(int line) {
  throw Error(
      ErrorCode::bad_request,
      fmt::format("Line {} has a cell that opens with a quotation mark and does not close with one; put "
                  "the whole cell in quotation marks and double those inside it.",
                  line));
}

// TSV and single columns are often written with no quoting at all, which shows when a text begins with
// speech. Gives the line that shows it.
std::optional<int> find_lack_of_quoting(const RecordList& records, char separator) {
  const bool may_lack = (separator == '\t' || separator == no_character) && !records.front().begins_quoted &&
                        std::ranges::none_of(records, &Record::has_doubled_quote);
  for (const Record& row : records) {
    if (row.bare_quote_line != 0) {
      if (!may_lack) refuse_quote(row.bare_quote_line);
      return row.bare_quote_line;
    }
    if (may_lack && separator == '\t' && has_swallowed_rows(row, records.front().extent())) return row.line;
  }
  return std::nullopt;
}

// R's write.table puts quoted row numbers first, with no cell for them in the header.
bool lacks_cell_for_row_names(const RecordList& records) {
  const Record& header = records.front();
  return header.begins_quoted && records.size() > 1 &&
         std::all_of(records.begin() + 1, records.end(), [&](const Record& row) {
           return row.begins_quoted && row.cells.size() == header.cells.size() + 1 &&
                  row.extent() == row.cells.size() && cells::is_number(row.cells.front());
         });
}

void require_fit(const Record& row, const Record& header, char separator) {
  const std::size_t width = header.cells.size();
  if (row.cells.size() <= width) return;
  // Empty cells at the end are padding, unless a sentence's comma has pushed them there.
  const auto follows_comma = [](const std::string& cell) {
    return cell.starts_with(' ') && !cells::is_blank(cell);
  };
  const bool pushed = separator != '\t' && std::any_of(row.cells.begin() + 1, row.cells.end(), follows_comma);
  if (row.extent() <= width && !pushed) return;
  const auto opens_late = [](const std::string& cell) {
    return cell.starts_with(" \"") && std::ranges::count(cell, '"') % 2 == 1;
  };
  if (std::ranges::any_of(std::span(row.cells).first(width), opens_late)) {
    throw Error(ErrorCode::bad_request,
                fmt::format("Line {} has a space before a cell's quotation mark, so the cell is not quoted; "
                            "remove the space after each separator.",
                            row.line));
  }
  throw Error(
      ErrorCode::bad_request,
      fmt::format("Line {} has {} cells but {} {}; put quotation marks around a "
                  "cell that contains {}, or name every column.",
                  row.line, row.cells.size(),
                  header.line > 0 ? fmt::format("the header on line {} has", header.line) : "most have",
                  width, separator == '\t' ? "a tab" : cells::shown({&separator, 1})));
}

// Cells are never trimmed, so a file typed as `1, The dog` is scored with that space.
bool has_space_after_separators(const Table& table) {
  const auto is_spaced = [](const std::vector<std::string>& row) {
    return row.size() > 1 && row[1].starts_with(' ') &&
           std::all_of(row.begin() + 1, row.end(),
                       [](const std::string& cell) { return cell.empty() || cell.starts_with(' '); });
  };
  return is_spaced(table.columns) && !table.rows.empty() && is_spaced(table.rows.front().cells);
}

void move_rows(RecordList& records, char separator, Table& table) {
  const Record& header = records.front();
  const std::size_t named = header.extent();
  std::size_t width = named;
  std::vector<int> short_lines;
  std::vector<int> header_lines;
  for (Record& row : std::span(records).subspan(1)) {
    require_fit(row, header, separator);
    if (named > 1 && row.cells == header.cells) {
      header_lines.push_back(row.line);
      continue;
    }
    if (row.cells.size() < named) short_lines.push_back(row.line);
    if (row.cells.size() > width) width = std::max(width, row.extent());
    table.rows.push_back({row.line, std::move(row.cells)});
  }
  table.columns = header.cells;
  table.columns.resize(width);

  const auto note = [&](const std::vector<int>& lines, std::string_view what) {
    if (!lines.empty()) table.notes.push_back(cells::about_lines(lines, what));
  };
  note(header_lines, "repeats the header and was passed over");
  note(short_lines, "has fewer cells than the header, so its last columns are empty");
}

// For a table without one.
Record made_up_header(const RecordList& rows) {
  std::vector<std::size_t> widths(rows.size());
  std::ranges::transform(rows, widths.begin(), [](const Record& row) { return row.cells.size(); });
  std::ranges::sort(widths);
  Record header;
  for (std::size_t i = 1; i <= widths[(widths.size() - 1) / 2]; ++i)
    header.cells.push_back(fmt::format("column_{}", i));
  if (header.cells.size() == 1) header.cells = {"text"};
  return header;
}

}  // namespace

Table read_delimited(std::string_view content, std::size_t most_rows, const TableReading& reading) {
  const std::optional<char> stated_separator = take_separator_line(content);
  const Header header = find_header(content, stated_separator, reading);
  // Enough to show that there are too many rows, whatever stands above the header.
  const std::size_t most_records = std::min(most_rows, content.size()) + most_records_to_header + 1;

  Table table;
  const auto read = [&](bool quoting) {
    RecordList found = read_records(content, {header.separator, quoting}, most_records);
    // A reading that stopped short must not pass for the whole table.
    if (found.size() == most_records) require_row_count(found.size(), most_rows);
    table.notes.clear();
    remove_titles(found, header.line, table.notes);
    return found;
  };
  RecordList records = read(true);
  if (records.empty()) return table;
  if (const std::optional<int> line = find_lack_of_quoting(records, header.separator)) {
    records = read(false);
    table.notes.push_back(
        fmt::format("All quotation marks were kept as text, as line {} has a cell that begins with one and "
                    "does not end with it.",
                    *line));
  }
  if (header.line == 0) records.insert(records.begin(), made_up_header(records));
  if (header.line == 0 && reading.header != "no" && records.front().cells.size() > 1)
    table.notes.emplace_back(
        "The table seems to have no header, so its first line is data, and its columns are numbered.");
  if (lacks_cell_for_row_names(records)) records.front().cells.emplace(records.front().cells.begin());

  move_rows(records, header.separator, table);
  require_row_count(table.rows.size(), most_rows);
  if (has_space_after_separators(table))
    table.notes.emplace_back(
        "The space after each separator was kept as part of its cell, which changes scores.");
  return table;
}

}  // namespace otherwords

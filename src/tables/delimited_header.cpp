#include "tables/delimited_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "core/error.h"
#include "tables/delimited_records.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

using Records = std::span<const Record>;

// Why a record may be the header, from the weakest reason to the strongest.
enum class Evidence : std::uint8_t {
  none,
  one_name,       // `words`, which may be a title.
  first_names,    // `good, bad`, which may be a title or a sentence.
  a_usual_name,   // `number, sentence` or `# id,text`, which may be a title or a comment.
  names,          // `good,bad`, as wide as the rows below.
  one_text_name,  // `sentence`
  usual_names,    // `number,sentence` or `id, sentence`
};

struct Candidate {
  Evidence evidence = Evidence::none;
  std::size_t width = 0;
  Header header;
  bool is_doubtful = false;  // It may be a row of data.

  [[nodiscard]] auto rank() const { return std::tuple(evidence, -header.line, width); }
};

bool is_comment(const Record& record) {
  const std::string_view first = cells::trimmed(record.cells.front());
  // `#` alone often heads the items' numbers.
  return (first.starts_with('#') && (first != "#" || record.extent() == 1)) || first.starts_with("//");
}

// In prose, a space follows each comma and semicolon.
bool is_split_prose(const Record& record, char separator) {
  if (separator == '\t' || record.begins_quoted || record.extent() < 2) return false;
  return std::ranges::all_of(std::span(record.cells).subspan(1, record.extent() - 1),
                             [](const std::string& cell) { return cell.starts_with(' '); });
}

std::size_t median_extent(Records records) {
  std::vector<std::size_t> extents;
  for (const Record& record : records) extents.push_back(record.extent());
  std::ranges::sort(extents);
  return extents[(extents.size() - 1) / 2];
}

bool has_only_names(const Record& record) {
  // pandas numbers the columns that it has no names for.
  const bool from_pandas = record.cells.size() > 1 && record.cells[0].empty() && record.cells[1] == "0";
  return from_pandas || std::ranges::all_of(record.cells, cells::could_be_name);
}

// Beside a usual name, others may be years or a survey's questions.
std::size_t count_usual_names(const Record& record) {
  const auto is_statement = [](const std::string& cell) {
    return cells::is_sentence(cell) && cell.ends_with('.') && !cells::could_be_name(cell);
  };
  if (cells::is_number(record.cells.front()) || std::ranges::any_of(record.cells, is_statement)) return 0;
  return std::ranges::count_if(record.cells, cells::is_usual_name);
}

// What stands above the record being weighed, apart from comments.
struct Above {
  std::size_t records = 0;
  bool data = false;
};

Evidence weigh_one_cell(const Record& record, Records below, char separator, Above above) {
  // R's write.table leaves the row numbers out of the header.
  const bool from_r = record.begins_quoted && !below.empty() && below.front().begins_quoted &&
                      below.front().extent() == 2 && cells::is_number(below.front().cells.front());
  if (from_r && record.cells.size() == 1)
    return above.records == 0 ? Evidence::one_text_name : Evidence::none;
  // With a separator, this is a single column that a spreadsheet has padded.
  if (separator != no_character && (record.cells.size() == 1 || (!below.empty() && median_extent(below) > 1)))
    return Evidence::none;
  const std::string& name = record.cells.front();
  if (cells::is_text_name(name) || (cells::is_output_name(name) && cells::is_usual_name(name)))
    return Evidence::one_text_name;
  if (cells::is_plural_text_name(name) && above.records == 0) return Evidence::one_name;
  const bool splits = !record.begins_quoted && name.find_first_of(",;\t") != std::string::npos;
  const bool named = cells::could_be_name(name) && !cells::is_prose(name) && !splits;
  return named && above.records == 0 && !is_comment(record) ? Evidence::one_name : Evidence::none;
}

Evidence weigh_cells(const Record& record, Records below, char separator, Above above) {
  const bool prose = is_split_prose(record, separator);
  const std::size_t usual = count_usual_names(record);
  if (is_comment(record)) return usual > 0 && !prose ? Evidence::a_usual_name : Evidence::none;
  // With nothing like it below, this is a row of a single column that happens to split.
  const std::size_t extent_below = below.empty() ? 0 : median_extent(below);
  if (extent_below < 2 && above.records > 0) return Evidence::none;
  if (usual > (prose ? 1 : 0)) return Evidence::usual_names;

  if (above.data || extent_below == 1 || record.bare_quote_line != 0 || !has_only_names(record))
    return Evidence::none;
  if (usual > 0) return Evidence::a_usual_name;
  if (!prose && record.extent() >= extent_below && above.records <= below.size() + 1) return Evidence::names;
  return above.records > 0 ? Evidence::none : Evidence::first_names;
}

bool is_data(const Record& record, Records below, char separator) {
  return record.extent() > 1 && !below.empty() && record.extent() >= median_extent(below) &&
         !is_split_prose(record, separator) && !record.cells.front().ends_with(':');
}

// Whether some column has a short name above numbers or above prose.
bool stands_out(const Record& record, Records below) {
  for (std::size_t column = 0; column < record.extent(); ++column) {
    const std::string_view name = cells::trimmed(record.cells[column]);
    if (cells::is_usual_name(name) || cells::is_plural_text_name(name)) return true;
    const std::size_t unlike = std::ranges::count_if(below, [&](const Record& row) {
      if (column >= row.cells.size()) return false;
      const std::string& cell = row.cells[column];
      return cells::is_number(cell) || (cells::is_prose(cell) && name.find(' ') == std::string_view::npos);
    });
    if (record.extent() > 1 && 2 * unlike > below.size()) return true;
  }
  return false;
}

Candidate best_candidate(Records sample, char separator) {
  Candidate best;
  Above above;
  for (std::size_t i = 0; i < std::min(sample.size(), most_records_to_header); ++i) {
    const Record& record = sample[i];
    const Records below = sample.subspan(i + 1);
    const Evidence evidence =
        (record.extent() == 1 ? weigh_one_cell : weigh_cells)(record, below, separator, above);
    if (evidence > best.evidence)
      best = {evidence, record.cells.size(), {separator, record.line}, !stands_out(record, below)};
    // Below a header this good, even a usual name is data.
    if (evidence == Evidence::usual_names || (evidence == Evidence::names && !best.is_doubtful)) break;
    if (is_comment(record) && evidence == Evidence::none) continue;
    ++above.records;
    above.data = above.data || is_data(record, below, separator);
  }
  return best;
}

// With no header to go by: one that stands in most lines, first and with no space after it.
char separator_of_rows(std::string_view content) {
  for (const char separator : {'\t', ';', ','}) {
    const std::vector<Record> rows = read_records(content, {separator}, most_records_to_header);
    const std::size_t parted = std::ranges::count_if(rows, [&](const Record& row) {
      return row.cells.size() > 1 &&
             (separator == '\t' || row.begins_quoted || !row.cells[1].starts_with(' '));
    });
    if (2 * parted > rows.size()) return separator;
  }
  return no_character;
}

// A header may have sentences, such as a survey's questions, but then it has no number above a column of
// them.
bool is_unlike_its_rows(Records rows) {
  for (std::size_t column = 0; rows.size() > 1 && column < rows.front().extent(); ++column) {
    const auto has_number = [&](const Record& row) {
      return column < row.cells.size() && cells::is_number(row.cells[column]);
    };
    if (!has_number(rows.front()) && !cells::is_blank(rows.front().cells[column]) &&
        std::ranges::all_of(rows.subspan(1), has_number))
      return true;
  }
  return false;
}

[[noreturn]] void ask_about_header(Records rows) {
  std::vector<std::string> lines;
  for (const Record& row : rows.first(std::min<std::size_t>(rows.size(), 5)))
    lines.push_back(fmt::to_string(fmt::join(std::span(row.cells).first(row.extent()), " · ")));
  const auto from = [&](std::size_t first) {
    return cells::first_lines(fmt::to_string(fmt::join(std::span(lines).subspan(first), "\n")));
  };
  ask("header",
      fmt::format("Line {}, {}, may be the header or data", rows.front().line, cells::shown(lines.front())),
      "give --header yes if it names the columns, or --header no",
      {{.value = "yes", .example = from(1)}, {.value = "no", .example = from(0)}});
}

}  // namespace

Header find_header(std::string_view content, std::optional<char> separator, const TableReading& reading) {
  const auto sample = [&](char between) {
    return read_records(content, {between}, 3 * most_records_to_header);
  };
  if (sample(no_character).empty())
    throw Error(ErrorCode::bad_request, "The table is empty; give it some rows.");
  const Header none{separator ? *separator : separator_of_rows(content)};
  if (reading.header == "no") return none;
  Candidate best;
  for (const char tried :
       separator ? std::vector{*separator, no_character} : std::vector{'\t', ';', ',', no_character}) {
    const Candidate candidate = best_candidate(sample(tried), tried);
    if (candidate.rank() > best.rank()) best = candidate;
  }
  const bool is_found = best.evidence != Evidence::none;
  if (is_found && !best.is_doubtful) return best.header;

  std::vector<Record> rows = sample(is_found ? best.header.separator : none.separator);
  std::erase_if(rows, [&](const Record& row) { return row.line < best.header.line; });
  if (rows.empty()) return none;
  const Header first = is_found ? best.header : Header{none.separator, rows.front().line};
  const bool is_named = std::ranges::any_of(reading.names, [&](const std::string& name) {
    return !name.empty() && std::ranges::count(rows.front().cells, cells::folded(name), cells::folded) > 0;
  });
  if (reading.header == "yes" || is_named) return first;
  if (!is_found && !is_unlike_its_rows(rows)) return none;
  if (reading.may_ask) ask_about_header(rows);
  return first;
}

}  // namespace otherwords

#include "score/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "core/utf8.h"
#include "request/limits.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "text/indexed_text.h"
#include "text/segments.h"
#include "text/visible.h"

namespace otherwords {
namespace {

WordScore find_region(const std::string& text, std::string_view cell, int line) {
  const std::vector<ByteRange> own = find_words(cell, WordRule::whitespace);
  const std::string_view region = cell.substr(own.front().begin, own.back().end - own.front().begin);
  const std::vector<ByteRange> words = find_words(text, WordRule::unicode);
  const auto splits_a_word = [&](std::size_t byte) {
    const auto word = std::ranges::upper_bound(words, byte, {}, &ByteRange::end);
    return word != words.end() && word->begin < byte;
  };
  std::vector<std::size_t> places;
  for (std::size_t at = text.find(region); at != std::string::npos && places.size() < 2;
       at = text.find(region, at + 1)) {
    if (!splits_a_word(at) && !splits_a_word(at + region.size())) places.push_back(at);
  }
  if (places.size() != 1) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("On line {}, the region \"{}\" {}.", line, shortened(region, 60),
                    places.empty()
                        ? "is not whole words of the text; copy it from there exactly"
                        : "occurs more than once; add a word to it, or move what precedes it to the context"),
        "region_column");
  }
  const IndexedText indexed(text);
  return {.start = indexed.offset_at(places.front()),
          .end = indexed.offset_at(places.front() + region.size())};
}

// After a context, a leading space is what the user means.
std::optional<std::string_view> find_unseen(const ScoreCondition& row) {
  if (row.prompt.ends_with(' ') || (row.context.empty() && row.prompt.starts_with(' ')))
    return "a space at an end";
  return find_lookalike(row.context + row.prompt);
}

struct ScoredColumns {
  std::size_t text = 0;
  std::optional<std::size_t> context;
  std::optional<std::size_t> region;
};

ScoredColumns find_columns(const Table& table, const ScoreRequest& request) {
  std::vector<std::size_t> taken;
  const auto find = [&](std::string_view field, const std::string& name) -> std::optional<std::size_t> {
    if (name.empty()) return std::nullopt;
    return taken.emplace_back(concerning(field, [&] { return find_column(table, name); }));
  };
  ScoredColumns columns{.context = find("context_column", request.context_column),
                        .region = find("region_column", request.region_column)};
  const std::optional<std::size_t> chosen = find("column", request.column);
  columns.text = chosen ? *chosen : concerning("column", [&] { return find_text_column(table, taken); });
  return columns;
}

}  // namespace

void ScoreDocument::trim(std::span<const std::string> kept_columns, const ShortenPaths& /*shorten*/) {
  auto asked = recorded_request<ScoreRequest>(request);
  if (asked.table.empty()) return;
  const Table whole = read_table(asked.table, limits::table_rows);
  const ScoredColumns used = find_columns(whole, asked);
  std::set<std::string> kept;
  for (const std::optional<std::size_t>& column : {std::optional(used.text), used.context, used.region}) {
    if (column) kept.insert(cells::folded(whole.columns[*column]));
  }
  for (const std::string& name : kept_columns)
    kept.insert(cells::folded(whole.columns[find_column(whole, name)]));
  if (asked.column.empty() && kept.size() < whole.columns.size()) asked.column = whole.columns[used.text];
  keep_columns(asked.table, whole, kept);
  update_overrides(asked.fields(), request);
  for (ScoreCondition& condition : conditions)
    std::erase_if(condition.values,
                  [&](const auto& value) { return !kept.contains(cells::folded(value.first)); });
}

std::vector<ScoreCondition> read_table_rows(const ScoreRequest& request, RunContext& context) {
  const Table table = concerning("table", [&] { return read_table(request.table, limits::table_rows); });
  for (const std::string& note : table.notes) context.warn(WarningCode::table_reading, "table", note);
  const auto [text_column, context_column, region_column] = find_columns(table, request);
  if (context_column && !request.context.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is both a context and a context column; give only one of them.", "context");
  }

  std::vector<ScoreCondition> rows;
  std::vector<int> empty_lines;
  std::map<std::string_view, std::vector<int>> lines_with_unseen;
  for (const TableRow& row : table.rows) {
    ScoreCondition& condition = rows.emplace_back();
    condition.label = fmt::format("line {}", row.line);
    condition.prompt = row.cells[text_column];
    condition.context = context_column ? row.cells[*context_column] : request.context;
    condition.source_row = row.line;
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      condition.values.emplace_back(table.columns[i], row.cells[i]);
    if (condition.prompt.empty()) empty_lines.push_back(row.line);
    if (const auto unseen = find_unseen(condition)) lines_with_unseen[*unseen].push_back(row.line);
    if (region_column && !find_words(row.cells[*region_column], WordRule::whitespace).empty()) {
      condition.region = find_region(condition.prompt, row.cells[*region_column], row.line);
    }
  }
  for (const auto& [unseen, lines] : lines_with_unseen) {
    context.warn(
        WarningCode::lookalike, "table",
        fmt::format("Some texts have {}, which can change their tokens: {} of them, the first on line {}. "
                    "They are scored as they stand.",
                    unseen, lines.size(), lines.front()));
  }
  if (!empty_lines.empty()) {
    context.warn(WarningCode::empty_rows, "table",
                 fmt::format("Rows with no text have no scores: {} of them, the first on line {}.",
                             empty_lines.size(), empty_lines.front()));
  }
  return rows;
}

}  // namespace otherwords

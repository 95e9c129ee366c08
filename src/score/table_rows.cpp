#include "score/table_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "tables/table.h"
#include "request/limits.h"
#include "text/indexed_text.h"
#include "text/lookalikes.h"
#include "text/segments.h"
#include "text/utf8.h"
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
        fmt::format(
            "On line {}, the region \"{}\" {}.", line, shortened(region, 60),
            places.empty()
                ? "is not whole words of the text; copy it from there exactly"
                : "occurs more than once; add a word to it, or move what precedes it to the context"));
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

}  // namespace

std::vector<ScoreCondition> read_table_rows(const Request& request, RunContext& context) {
  const Table table = read_table(request.text("table"), limits::table_rows);
  for (const std::string& note : table.notes) context.warn(note);
  std::vector<std::size_t> taken;
  const auto named = [&](const char* field) -> std::optional<std::size_t> {
    const std::string name = request.text(field);
    if (name.empty()) return std::nullopt;
    return taken.emplace_back(find_column(table, name));
  };
  const std::optional<std::size_t> context_column = named("context_column");
  const std::optional<std::size_t> region_column = named("region_column");
  const std::optional<std::size_t> chosen = named("column");
  const std::size_t text_column = chosen ? *chosen : find_text_column(table, taken);
  if (context_column && !request.text("context").empty()) {
    throw Error(ErrorCode::bad_request,
                "There is both a context and a context column; give only one of them.");
  }

  std::vector<ScoreCondition> rows;
  std::vector<int> empty_lines;
  std::map<std::string_view, std::vector<int>> lines_with_unseen;
  for (const TableRow& row : table.rows) {
    ScoreCondition& condition = rows.emplace_back();
    condition.label = fmt::format("line {}", row.line);
    condition.prompt = row.cells[text_column];
    condition.context = context_column ? row.cells[*context_column] : request.text("context");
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
        fmt::format("Some texts have {}, which can change their tokens: {} of them, the first on line {}. "
                    "They are scored as they stand.",
                    unseen, lines.size(), lines.front()));
  }
  if (!empty_lines.empty()) {
    context.warn(fmt::format("Rows with no text have no scores: {} of them, the first on line {}.",
                             empty_lines.size(), empty_lines.front()));
  }
  return rows;
}

}  // namespace otherwords

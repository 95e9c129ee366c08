#include "study/items.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "study/wording.h"
#include "tables/table_cells.h"
#include "text/segments.h"

namespace otherwords {
namespace {

std::set<std::string> words_in(std::string_view text) {
  std::set<std::string> words;
  for (const ByteRange& each : find_words(text, WordRule::unicode))
    words.insert(cells::folded(text.substr(each.begin, each.end - each.begin)));
  return words;
}

// The conditions of one item have most of their words in common. Of a word or two, nothing can be told.
bool may_be_one_item(std::string_view one, std::string_view other) {
  const std::set<std::string> own = words_in(one);
  const std::set<std::string> others = words_in(other);
  const std::size_t fewer = std::min(own.size(), others.size());
  const auto shared =
      std::ranges::count_if(own, [&](const std::string& word) { return others.contains(word); });
  return fewer < 3 || 5 * static_cast<std::size_t>(shared) >= 2 * fewer;
}

// Merged cells leave each value on one row, with empty rows between them.
void refuse_merged_cells(const StudyRows::Column& column, std::span<const std::size_t> first_rows) {
  std::size_t filled = 0;
  std::size_t gaps = 0;
  for (std::size_t i = 0; i < first_rows.size(); ++i) {
    if (column.at(first_rows[i]).empty()) continue;
    ++filled;
    gaps += i + 1 < first_rows.size() && column.at(first_rows[i + 1]).empty() ? 1 : 0;
  }
  if (filled < 2 || gaps < filled || filled + 1 != column.values.size()) return;
  throw Error(
      ErrorCode::bad_request,
      fmt::format(
          "The column {} names each item only on its first row, as merged cells do; fill it in on every row.",
          cells::shown(column.name)),
      "item");
}

}  // namespace

void add_items(const StudyRows::Column& column, const StudyRows::Column* own, const StudyRows& rows,
               Design& design) {
  constexpr std::size_t most_namesakes = 100;
  design.item = column.name;
  // The rows of the user's table, each of which may have several of ours.
  const bool has_table_rows = own != nullptr && !column.is_ours() && column.kind != ColumnKind::region;
  std::vector<int> item_of_table_row(has_table_rows ? own->values.size() : 0, -1);
  std::vector<std::size_t> first_rows;
  std::vector<std::vector<int>> namesakes(column.values.size());
  bool has_namesakes = false;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const bool may_be_new = column.at(row).empty() || (has_table_rows && !design.is_item_chosen);
    if (has_table_rows && may_be_new && item_of_table_row[own->codes[row]] >= 0) {
      design.rows[row].item = item_of_table_row[own->codes[row]];
      continue;
    }
    // Rows that name no item, as fillers may, are an item each. A number may begin again in each paradigm.
    std::vector<int>& alike = namesakes[column.codes[row]];
    const auto known = std::ranges::find_if(alike, [&](int item) {
      const std::string& text = design.items[item].text;
      return !may_be_new || text == rows.text(row) ||
             (!column.at(row).empty() && may_be_one_item(text, rows.text(row)));
    });
    design.rows[row].item = known != alike.end() ? *known : static_cast<int>(design.items.size());
    if (known == alike.end()) {
      has_namesakes = has_namesakes || (!alike.empty() && !column.at(row).empty());
      if (alike.size() == most_namesakes) alike.erase(alike.begin());
      alike.push_back(design.rows[row].item);
      const bool has_label = column.kind == ColumnKind::item && !rows.label(row).empty();
      design.items.push_back({column.at(row),
                              has_label ? rows.label(row) : level_label(column.name, column.at(row)),
                              rows.text(row)});
    }
    if (has_table_rows && std::exchange(item_of_table_row[own->codes[row]], design.rows[row].item) < 0)
      first_rows.push_back(row);
  }
  refuse_merged_cells(column, first_rows);
  if (has_namesakes)
    design.notes.push_back(
        fmt::format("Rows with the same {0} but unrelated texts count as separate items; if they are one, "
                    "name {0} as the item.",
                    cells::shown(column.name)));
}

}  // namespace otherwords

#include <rapidcheck.h>

#include "table_checks.h"

namespace otherwords {
namespace {

std::string random_text() {
  const auto piece = rc::gen::element<std::string>("dog", "é", " ", ",", ";", "\t", "\"", "'", "\n", "#", ".",
                                                   "1", "text", "{");
  std::string text;
  for (const std::string& next : *rc::gen::scale(0.2, rc::gen::container<std::vector<std::string>>(piece)))
    text += next;
  return text;
}

// As Python's csv module and spreadsheets write it.
std::string written(const std::string& cell, char separator, bool always_quoted) {
  if (!always_quoted && cell.find_first_of({separator, '"', '\n'}) == std::string::npos) return cell;
  std::string result = "\"";
  for (const char c : cell) result.append(c == '"' ? 2 : 1, c);
  return result + '"';
}

TEST(TableRoundTrip, GivesBackEveryCell) {
  EXPECT_TRUE(rc::check([] {
    const char separator = *rc::gen::element(',', ';', '\t');
    const bool always_quoted = *rc::gen::arbitrary<bool>();
    Grid grid{{"id", "text", "note"}};
    for (int rows = *rc::gen::inRange(1, 6); rows > 0; --rows)
      grid.push_back({std::to_string(rows), random_text(), random_text()});
    std::string content;
    for (const auto& row : grid)
      for (const std::string& cell : row)
        content += written(cell, separator, always_quoted) + (&cell == &row.back() ? '\n' : separator);
    // Tabs and line breaks in one cell of a TSV can spell whole rows, which is reported as ambiguous.
    const auto may_spell_rows = [](const std::string& cell) {
      return std::ranges::count(cell, '\t') >= 2 && cell.find('\n') != std::string::npos;
    };
    if (separator == '\t' && !always_quoted)
      for (const auto& row : grid) RC_PRE(std::ranges::none_of(row, may_spell_rows));
    RC_ASSERT(grid_of(content) == grid);
  }));
}

TEST(TableRoundTrip, AnyContentGivesAWholeTableOrAMessage) {
  EXPECT_TRUE(rc::check([] {
    const std::string content =
        *rc::gen::element<std::string>("", "text\n", "id,text\n", "a\tb\r") + random_text() + random_text();
    try {
      const Table table = table_of(content);
      for (const std::string& name : table.columns)
        RC_ASSERT(!name.empty() && std::ranges::count(table.columns, name) == 1);
      for (const TableRow& row : table.rows) RC_ASSERT(row.cells.size() == table.columns.size());
    } catch (const Error& error) {
      RC_ASSERT(error.code() == ErrorCode::bad_request);
    }
  }));
}

}  // namespace
}  // namespace otherwords

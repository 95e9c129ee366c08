#include "tables/plain_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/utf8.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

// Such as "-----", or "=== SAMPLE 1 ===" if it must be `numbered`.
bool is_separator(std::string_view line, bool numbered) {
  line = cells::trimmed(line);
  if (line.size() < 3 || line.find_first_of(numbered ? "=-#~_" : "=-#~_*") != 0) return false;
  const std::string marks(3, line.front());
  if (!numbered) return line.find_first_not_of(line.front()) == std::string_view::npos;
  return line.starts_with(marks) && line.ends_with(marks) &&
         line.find_first_of("0123456789") != std::string_view::npos;
}

void for_each_line(std::string_view content, const auto& take) {
  content = content.substr(0, content.find_last_not_of('\n') + 1);
  for (int number = 1; !content.empty(); ++number) take(cells::take_line(content), number);
}

// Blank lines at an output's ends are not its own.
Table blocks_between(std::string_view content, std::size_t most_rows, const auto& ends_block) {
  Table table{.columns = {"text"}};
  const char* begin = nullptr;
  const char* end = nullptr;
  const auto close = [&] {
    if (begin != nullptr) table.rows.back().cells.emplace_back(std::exchange(begin, nullptr), end);
  };
  for_each_line(content, [&](std::string_view line, int number) {
    if (ends_block(line)) return close();
    if (cells::is_blank(line)) return;
    if (begin == nullptr) {
      begin = line.begin();
      table.rows.push_back({number});
      require_row_count(table.rows.size(), most_rows);
    }
    end = line.end();
  });
  close();
  return table;
}

Table table_of_lines(std::string_view content, std::size_t most_rows) {
  Table table{.columns = {"text"}};
  std::vector<int> blank_lines;
  for_each_line(content, [&](std::string_view line, int number) {
    if (cells::is_blank(line)) return blank_lines.push_back(number);
    table.rows.push_back({number, {std::string(line)}});
    require_row_count(table.rows.size(), most_rows);
  });
  if (!blank_lines.empty() && !table.rows.empty())
    table.notes.push_back(cells::about_lines(blank_lines, "is blank and was passed over"));
  return table;
}

}  // namespace

Table read_plain_outputs(std::string_view content, std::string_view parted_by, std::size_t most_rows) {
  if (parted_by == "lines") return table_of_lines(content, most_rows);
  if (parted_by == "blank-lines") return blocks_between(content, most_rows, cells::is_blank);
  bool has_numbered = false;
  bool has_plain = false;
  std::size_t filled = 0;
  for_each_line(content, [&](std::string_view line, int /*number*/) {
    has_numbered = has_numbered || is_separator(line, true);
    has_plain = has_plain || is_separator(line, false);
    filled += cells::is_blank(line) ? 0 : 1;
  });
  // Between numbered separators, a plain rule is part of an output.
  const auto separated = [&] {
    return blocks_between(content, most_rows,
                          [&](std::string_view line) { return is_separator(line, has_numbered); });
  };
  if (parted_by == "separators" || has_numbered) return separated();

  const Table blocks = has_plain ? separated() : blocks_between(content, most_rows, cells::is_blank);
  if (!has_plain && (blocks.rows.size() < 2 || blocks.rows.size() == filled))
    return table_of_lines(content, most_rows);
  const std::string other = has_plain ? "separators" : "blank-lines";
  const std::string first = blocks.rows.empty() ? "" : cells::first_lines(blocks.rows.front().cells.front());
  ask("parted_by",
      fmt::format("This may be {} outputs between {}, or {} of one line each", blocks.rows.size(),
                  has_plain ? "separators" : "blank lines", filled),
      fmt::format("give --parted-by {} or --parted-by lines", other),
      {{other, static_cast<int>(blocks.rows.size()), first},
       {"lines", static_cast<int>(filled), first.substr(0, first.find('\n'))}});
}

}  // namespace otherwords

#include "terminal/text_table.h"

#include <algorithm>

#include "text/visible.h"

namespace otherwords {

std::string draw_table(const std::vector<std::vector<std::string>>& rows, const Terminal& terminal) {
  std::vector<int> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += i == 0 ? row[i] + padding : "  " + padding + row[i];
    }
    line.resize(line.find_last_not_of(' ') + 1);
    text += terminal.styled(&row == rows.data() ? Style::faint : Style::plain, line) + "\n";
  }
  return text;
}

}  // namespace otherwords

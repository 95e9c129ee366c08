#include "terminal/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "core/environment.h"
#include "text/units.h"
#include "text/visible.h"

namespace otherwords {

namespace {}  // namespace

Terminal Terminal::of(std::FILE* stream) {
  Terminal terminal{.interactive = isatty(fileno(stream)) != 0 && environment_variable("TERM") != "dumb"};
  terminal.colour = terminal.interactive && environment_variable("NO_COLOR").empty();
  if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    terminal.columns = size.ws_col;
  return terminal;
}

std::string Terminal::styled(Style style, std::string_view text) const {
  if (!colour || style == Style::plain) return std::string(text);
  constexpr std::array<std::string_view, 5> codes{"", "1", "2", "9;31", "4;32"};
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
}

std::string Terminal::wrapped(std::string_view lead, std::span<const StyledWord> words) const {
  const int indent = display_width(lead);
  std::string lines(lead);
  int column = indent;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const StyledWord& word = words[i];
    std::string_view text = word.text;
    const int follower = i + 1 < words.size() && words[i + 1].clings ? display_width(words[i + 1].text) : 0;
    if (column > indent && !word.clings && column + display_width(text) + follower >= columns) {
      lines.append("\n").append(indent, ' ');
      column = indent;
    }
    if (column == indent && text.starts_with(' ')) text.remove_prefix(1);
    lines += styled(word.style, text);
    column += display_width(text);
  }
  return lines + "\n";
}

void add_words(std::string_view text, Style style, std::vector<StyledWord>& words) {
  std::size_t begin = 0;
  const std::string visible = make_visible(text);
  for (const std::size_t end : word_ends(visible)) {
    words.push_back({visible.substr(begin, end - begin), style});
    begin = end;
  }
}

std::string Terminal::paragraph(std::string_view lead, std::string_view text, Style style) const {
  std::vector<StyledWord> words;
  add_words(text, style, words);
  return wrapped(lead, words);
}

std::string visible_lines(std::string_view csv) {
  std::string lines;
  for (std::size_t end = csv.find("\r\n"); end != std::string_view::npos; end = csv.find("\r\n")) {
    lines += make_visible(csv.substr(0, end)) + "\n";
    csv.remove_prefix(end + 2);
  }
  return lines;
}

std::string percent(double logprob) {
  const double value = 100 * std::exp(logprob);
  if (value >= 99.5) return logprob == 0 ? "100%" : ">99%";
  if (value >= 0.95) return fmt::format("{:.0f}%", value);
  if (value >= 0.001) return fmt::format("{:.1g}%", value);
  // From the logarithm, because a long beam's probability is too small for a double.
  const double power = (logprob / std::numbers::ln10) + 2;
  const double exponent = std::floor(power - std::log10(0.95));
  return fmt::format("{:.0f}e{:.0f}%", std::pow(10, power - exponent), exponent);
}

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

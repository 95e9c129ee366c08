#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

enum class Style : std::uint8_t { plain, strong, faint, removed, added };

// Visible text, with any space that goes before it.
struct StyledWord {
  std::string text;
  Style style = Style::plain;
  bool clings = false;  // It stays on the line of the word before it.
};

// Makes the text visible, and adds its words.
void add_words(std::string_view text, Style style, std::vector<StyledWord>& words);

// What a stream can show.
struct Terminal {
  bool interactive = false;
  bool colour = false;
  int columns = 100;

  [[nodiscard]] static Terminal of(std::FILE* stream);

  [[nodiscard]] std::string styled(Style style, std::string_view text) const;
  // Whole lines: the first begins with `lead`, and the others are indented as far.
  [[nodiscard]] std::string wrapped(std::string_view lead, std::span<const StyledWord> words) const;
  // The same for any text, in one style.
  [[nodiscard]] std::string paragraph(std::string_view lead, std::string_view text, Style style) const;
};

// Lines of CSV that a terminal shows and never obeys.
[[nodiscard]] std::string visible_lines(std::string_view csv);

// Such as "21%", "0.4%" or "3e-07%". Never rounds to 0% or 100%.
[[nodiscard]] std::string percent(double logprob);

// Rows of visible text, of which the first is the header. The first column is aligned left and the others
// right.
[[nodiscard]] std::string draw_table(const std::vector<std::vector<std::string>>& rows,
                                     const Terminal& terminal);

}  // namespace otherwords

#include "tables/table_cells.h"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/utf8.h"
#include "text/visible.h"

namespace otherwords::cells {
namespace {

constexpr std::array<std::string_view, 6> spaces{" ", "\t", "\r", "\n", "\u00A0", "\uFEFF"};

// Chinese and Japanese have no spaces, and about two characters to a word.
std::size_t count_words(std::string_view cell) {
  std::size_t words = 0;
  std::size_t ideographs = 0;
  bool in_word = false;
  for (const char c : cell) {
    const bool space = c == ' ' || c == '\t' || c == '\n';
    if (!space && !in_word) ++words;
    in_word = !space;
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0xE3 && byte <= 0xE9) ++ideographs;  // Begins one of U+3000 to U+9FFF.
  }
  return std::max(words, ideographs / 2);
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, folded(name)) != names.end();
}

}  // namespace

std::string_view trimmed(std::string_view cell) {
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : spaces) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

bool is_blank(std::string_view cell) { return trimmed(cell).empty(); }

std::string folded(std::string_view name) {
  name = trimmed(name);
  std::string result;
  icu::UnicodeString::fromUTF8({name.data(), static_cast<int32_t>(name.size())})
      .foldCase()
      .toUTF8String(result);
  return result;
}

bool is_number(std::string_view cell) {
  return cell.find_first_not_of("0123456789+-.,:/% ") == std::string_view::npos &&
         cell.find_first_of("0123456789") != std::string_view::npos;
}

bool is_sentence(std::string_view cell) {
  cell = trimmed(cell);
  const auto ends_with_any = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) { return cell.ends_with(mark); });
  };
  if (ends_with_any({"。", "！", "？"})) return true;
  return ends_with_any({".", "!", "?", "…", "\"", "”", "।", "؟"}) && count_words(cell) >= 2;
}

bool is_prose(std::string_view cell) { return is_sentence(cell) || count_words(cell) >= 3; }

bool could_be_name(std::string_view cell) {
  // "Item no." ends as a sentence does.
  const bool sentence = is_sentence(cell) && !folded(cell).ends_with(" no.");
  return !is_number(cell) && !sentence && count_words(cell) <= 4 && !trimmed(cell).ends_with(':');
}

bool is_text_name(std::string_view name) {
  return is_one_of(name, {"text", "sentence", "stimulus", "sent", "stim", "utterance", "passage"});
}

bool is_plural_text_name(std::string_view name) {
  return is_one_of(name, {"texts", "sentences", "stimuli", "utterances", "passages"});
}

bool is_output_name(std::string_view name) {
  return is_one_of(name, {"output", "outputs", "response", "responses", "completion", "completions",
                          "generation", "generations", "generated_text", "continuation", "continuations",
                          "reply", "replies", "model_output", "output_text", "resps"});
}

bool is_prompt_name(std::string_view name) {
  return is_one_of(name, {"prompt", "input", "question", "query", "instruction"});
}

bool is_part_name(std::string_view name) {
  return is_one_of(name, {"word", "token", "content", "segment", "chunk", "region_text"});
}

bool is_usual_name(std::string_view name) {
  return is_text_name(name) || is_one_of(name, {"id", "item", "item_id", "condition", "context", "region",
                                                "prompt", "output", "response", "completion"});
}

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t most_listed = 30;
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == most_listed) return fmt::format("{} and {} more", list, names.size() - i);
    if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
    list += '"' + make_visible(shortened(names[i], 80)) + '"';
  }
  return list;
}

std::string about_lines(std::span<const int> lines, std::string_view what, std::string_view unit) {
  constexpr std::size_t most_listed = 20;
  if (lines.size() == 1) return fmt::format("{} {} {}.", unit, lines.front(), what);
  const std::span<const int> others = lines.subspan(1, std::min(lines.size() - 1, most_listed));
  return fmt::format("{} {}, like {} more ({}{}), {}.", unit, lines.front(), lines.size() - 1,
                     fmt::join(others, ", "), others.size() + 1 < lines.size() ? ", …" : "", what);
}

std::string_view take_line(std::string_view& content) {
  const std::string_view line = content.substr(0, content.find('\n'));
  content.remove_prefix(std::min(line.size() + 1, content.size()));
  return line;
}

std::string first_lines(std::string_view text) {
  std::string lines;
  for (int count = 0; count < 4 && !text.empty(); ++count) {
    const std::string_view line = take_line(text);
    lines += (count > 0 ? "\n" : "") + shortened(line, 120);
  }
  return lines;
}

std::string shown(std::string_view cell) { return '"' + make_visible(shortened(cell, 40)) + '"'; }

}  // namespace otherwords::cells

#include "formats/table_cells.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "text/utf8.h"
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

bool is_usual_name(std::string_view name) {
  return is_text_name(name) || is_one_of(name, {"id", "item", "item_id", "condition", "context", "region"});
}

std::string shown(std::string_view cell) {
  constexpr std::size_t most_bytes = 40;
  if (cell.size() <= most_bytes) return '"' + make_visible(cell) + '"';
  cell = cell.substr(0, most_bytes);
  cell.remove_suffix(unfinished_tail_bytes(cell));
  return '"' + make_visible(cell) + "…\"";
}

}  // namespace otherwords::cells

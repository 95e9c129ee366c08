#include "text/list_matcher.h"

#include <unicode/normalizer2.h>

#include <optional>

#include "text/characters.h"
#include "text/segments.h"

namespace otherwords {
namespace {

struct FoldedText {
  std::u32string characters;
  std::vector<std::size_t> offsets;  // Of each character in the text, and then of its end.
  std::vector<ByteRange> words;

  // Decomposed, so that an accent matches however it was typed.
  explicit FoldedText(std::string_view text) : words(find_words(text, WordRule::unicode)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2& normalizer = *icu::Normalizer2::getNFDInstance(status);
    for (std::size_t next = 0; next < text.size();) {
      const std::size_t offset = next;
      const UChar32 character = next_character(text, next);
      icu::UnicodeString parts;
      if (normalizer.getDecomposition(character, parts) == 0) parts.setTo(character < 0 ? 0xFFFD : character);
      for (int i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) add(parts.char32At(i), offset);
    }
    offsets.push_back(text.size());
    for (std::size_t i = 0; i + 1 < characters.size(); ++i) {
      if (text.substr(offsets[i]).starts_with("US") && is_edge(i) && is_edge(i + 2))
        characters.replace(i, 2, U"US");
    }
  }

  void add(UChar32 character, std::size_t offset) {
    if (u_isUWhiteSpace(character) != 0) character = ' ';
    if (character == ' ' && characters.ends_with(U' ')) return;
    characters +=
        character == U'’' ? U'\'' : static_cast<char32_t>(u_foldCase(character, U_FOLD_CASE_DEFAULT));
    offsets.push_back(offset);
  }

  // Whether a word may begin or end before this character. Without spaces to go by, it may anywhere.
  [[nodiscard]] bool is_edge(std::size_t i) const {
    if (i == 0 || i >= characters.size()) return true;
    const auto before = static_cast<UChar32>(characters[i - 1]);
    const auto after = static_cast<UChar32>(characters[i]);
    if ((U_GET_GC_MASK(after) & U_GC_M_MASK) != 0) return false;
    const auto word = std::ranges::upper_bound(words, offsets[i], {}, &ByteRange::end);
    return word == words.end() || word->begin >= offsets[i] ? offsets[i] != offsets[i - 1]
                                                            : is_unspaced(before) || is_unspaced(after);
  }

  // French and Italian join an elided word to the next, as in "l'infirmière". English endings are shorter.
  [[nodiscard]] bool follows_elision(std::size_t i) const {
    constexpr std::size_t shortest_word = 3;
    return i > 0 && characters[i - 1] == U'\'' && !is_edge(i + 1) && !is_edge(i + shortest_word - 1);
  }
};

}  // namespace

ListMatcher::ListMatcher(std::span<const WordList> lists) {
  for (const WordList& list : lists) {
    for (const ListEntry& entry : list.entries) {
      for (const auto* forms : {&entry.forms, &entry.inflections}) {
        for (const std::string& form : *forms)
          forms_.emplace(FoldedText(form).characters, Match{.list = &list, .entry = &entry});
      }
    }
  }
  // A possessive is a form of its word, unless an entry has it as its own.
  for (const auto& [form, match] :
       std::vector<std::pair<std::u32string, Match>>(forms_.begin(), forms_.end()))
    forms_.emplace(form + U"'s", match);
}

std::vector<ListMatcher::Match> ListMatcher::find(std::string_view text, std::size_t from) const {
  const FoldedText folded(text);
  const std::u32string_view characters = folded.characters;
  std::vector<Match> matches;
  for (std::size_t begin = 0; begin < characters.size(); ++begin) {
    if (folded.offsets[begin] < from || !(folded.is_edge(begin) || folded.follows_elision(begin))) continue;
    std::optional<Match> longest;
    std::size_t last = begin;
    for (std::size_t end = begin + 1; end <= characters.size(); ++end) {
      const std::u32string_view part = characters.substr(begin, end - begin);
      const auto form = forms_.lower_bound(part);
      if (form == forms_.end() || !form->first.starts_with(part)) break;
      if (form->first != part || !folded.is_edge(end)) continue;
      longest = {{folded.offsets[begin], folded.offsets[end]}, form->second.list, form->second.entry};
      last = end - 1;
    }
    if (longest) matches.push_back(*longest);
    begin = last;
  }
  return matches;
}

}  // namespace otherwords

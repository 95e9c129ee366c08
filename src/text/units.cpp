#include "text/units.h"

#include <unicode/normalizer2.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <iterator>

#include "text/characters.h"
#include "text/segments.h"

namespace otherwords {
namespace {

template <typename Test>
bool any_character(std::string_view text, Test test) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (test(next_character(text, offset))) return true;
  }
  return false;
}

bool is_long_dash(UChar32 character) { return character == U'—' || character == U'―'; }

// Between two of ICU's words with no space between them: after the punctuation, unless that opens the second.
std::size_t cut_between(std::string_view text, std::size_t from, std::size_t to) {
  for (std::size_t offset = from; offset < to; from = offset) {
    if ((U_GET_GC_MASK(next_character(text, offset)) & (U_GC_PS_MASK | U_GC_PI_MASK)) != 0) break;
  }
  return from;
}

void add_inner_ends(std::string_view text, const ByteRange& run, std::vector<std::size_t>& ends) {
  const std::string_view chunk = text.substr(run.begin, run.end - run.begin);
  if (!any_character(chunk, [](UChar32 c) { return c > 0xFF && (is_long_dash(c) || is_unspaced(c)); }))
    return;
  const std::vector<ByteRange> words = find_words(chunk, WordRule::unicode);
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view pair = chunk.substr(words[i - 1].begin, words[i].end - words[i - 1].begin);
    const bool in_range = std::isdigit(static_cast<unsigned char>(chunk[words[i - 1].end - 1])) != 0 &&
                          std::isdigit(static_cast<unsigned char>(chunk[words[i].begin])) != 0;
    if (any_character(pair, is_unspaced) || (any_character(pair, is_long_dash) && !in_range)) {
      ends.push_back(run.begin + cut_between(chunk, words[i - 1].end, words[i].begin));
    }
  }
}

// Whether what follows a word's last letter or digit ends a phrase. Full stops are left to the sentence
// rules.
bool ends_a_phrase(std::string_view word) {
  bool ends = false;
  for (std::size_t offset = 0; offset < word.size();) {
    const UChar32 character = next_character(word, offset);
    if (is_word_character(character)) ends = false;
    ends |= is_long_dash(character) ||
            (character != '.' && u_hasBinaryProperty(character, UCHAR_TERMINAL_PUNCTUATION) != 0);
  }
  return ends;
}

// The ends of the words after which a sentence or a line ends, or which pass the test.
template <typename Test>
std::vector<std::size_t> ends_of_longer_pieces(std::string_view text, Test ends_piece) {
  const std::vector<std::size_t> words = word_ends(text);
  const std::vector<ByteRange> sentences = find_sentences(text);
  std::vector<std::size_t> ends;
  for (std::size_t i = 0, begin = 0; i < words.size(); begin = words[i++]) {
    const std::string_view next =
        i + 1 < words.size() ? text.substr(words[i], words[i + 1] - words[i]) : "\n";
    const std::string_view gap = next.substr(0, next.find_first_not_of(" \t\r\n"));
    if (gap.find('\n') != std::string_view::npos || ends_piece(text.substr(begin, words[i] - begin)) ||
        std::ranges::binary_search(sentences, words[i], {}, &ByteRange::end)) {
      ends.push_back(words[i]);
    }
  }
  return ends;
}

bool is_digit_at(const std::u32string& text, std::size_t index) {
  return index < text.size() && u_isdigit(static_cast<UChar32>(text[index])) != 0;
}

bool is_letter_at(const std::u32string& text, std::size_t index) {
  return index < text.size() && is_word_character(static_cast<UChar32>(text[index]));
}

// The minus of a grade or a blood group, as in "A-" and "AB-", or the star of "A*".
bool is_grade_sign(std::u32string_view before, char32_t sign, bool letter_follows) {
  const bool is_minus = sign == U'-' || sign == U'–' || sign == U'−';
  if (letter_follows || (!is_minus && (sign != U'*' || before.find(U'*') != std::u32string_view::npos)))
    return false;
  const auto letters = std::find_if_not(
      before.rbegin(), before.rend(), [](char32_t c) { return is_word_character(static_cast<UChar32>(c)); });
  std::u32string word(letters.base(), before.end());
  for (char32_t& each : word) each = u_tolower(static_cast<UChar32>(each));
  return word == U"ab" || word == U"o" || (word.size() == 1 && word[0] >= U'a' && word[0] <= U'f');
}

// What a key has for this character: itself, its plain form, or a space.
UChar32 key_character(const std::u32string& text, std::size_t i) {
  const auto character = static_cast<UChar32>(text[i]);
  if (u_isUWhiteSpace(character) != 0) return ' ';
  const bool dash = u_hasBinaryProperty(character, UCHAR_DASH) != 0;
  if (!dash && (u_ispunct(character) == 0 ||
                std::u32string_view(U"%‰#&@").find(text[i]) != std::u32string_view::npos)) {
    return character;
  }
  if (is_grade_sign(std::u32string_view(text).substr(0, i), text[i], is_letter_at(text, i + 1)))
    return dash ? '-' : character;
  const bool in_number = is_digit_at(text, i + 1) && (is_digit_at(text, i - 1) || !is_letter_at(text, i - 1));
  if (in_number && dash) return '-';
  if (in_number && (character == '.' || is_digit_at(text, i - 1))) return character;
  const bool apostrophe = character == '\'' || character == U'’';
  return apostrophe && is_letter_at(text, i - 1) && is_letter_at(text, i + 1) ? '\'' : ' ';
}

}  // namespace

std::vector<std::size_t> word_ends(std::string_view text) {
  std::vector<std::size_t> ends;
  for (const ByteRange& run : find_words(text, WordRule::whitespace)) {
    add_inner_ends(text, run, ends);
    ends.push_back(run.end);
  }
  if (!ends.empty()) ends.pop_back();
  if (!text.empty()) ends.push_back(text.size());
  return ends;
}

std::vector<std::size_t> sentence_ends(std::string_view text) {
  return ends_of_longer_pieces(text, [](std::string_view) { return false; });
}

std::vector<std::size_t> phrase_ends(std::string_view text) {
  return ends_of_longer_pieces(text, ends_a_phrase);
}

std::string_view without_edge_space(std::string_view text) {
  const std::vector<ByteRange> runs = find_words(text, WordRule::whitespace);
  return runs.empty() ? text.substr(text.size())
                      : text.substr(runs.front().begin, runs.back().end - runs.front().begin);
}

std::string_view without_edge_punctuation(std::string_view word) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const std::string_view bare = word.substr(word.starts_with(' ') ? 1 : 0);
  if (!bare.empty() && is_plain(bare.front()) && is_plain(bare.back())) return bare;
  std::size_t begin = word.size();
  std::size_t end = 0;
  std::u32string before;
  for (std::size_t next = 0; next < word.size();) {
    const std::size_t start = next;
    const UChar32 character = next_character(word, next);
    const bool ends_grade = is_grade_sign(before, static_cast<char32_t>(character), false);
    before += static_cast<char32_t>(character);
    const bool opens_number = end == 0 && (character == '-' || character == '.') && next < word.size() &&
                              u_isdigit(word[next]) != 0;
    const bool kept = opens_number || ends_grade || (end > 0 && (character == '%' || character == '#'));
    if (!kept && (u_ispunct(character) != 0 || u_isUWhiteSpace(character) != 0)) continue;
    begin = std::min(begin, start);
    end = next;
  }
  return word.substr(begin, end - std::min(begin, end));
}

std::string matching_key(std::string_view text) {
  const std::string_view bare = without_edge_space(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString folded = icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(bare), status);
  std::u32string characters;
  for (int i = 0; i < folded.length(); i = folded.moveIndex32(i, 1))
    characters += static_cast<char32_t>(folded.char32At(i));

  icu::UnicodeString key;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const UChar32 character = key_character(characters, i);
    if (character != ' ' || (key.length() > 0 && key.endsWith(u" ", 1) == 0)) key.append(character);
  }
  std::string result;
  key.trim().toUTF8String(result);
  return result.empty() ? std::string(bare.empty() ? text : bare) : result;
}

bool begins_with_capital(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (const UChar32 character = next_character(text, offset); is_word_character(character))
      return u_isUUppercase(character) != 0;
  }
  return false;
}

bool has_letter(std::string_view text) { return any_character(text, u_isUAlphabetic); }

bool has_non_latin_letter(std::string_view text) {
  return any_character(text, [](UChar32 character) {
    return u_isalpha(character) != 0 && uscript_hasScript(character, USCRIPT_LATIN) == 0;
  });
}

bool ends_in_unspaced_script(std::string_view text) {
  UChar32 last = ' ';
  for (std::size_t offset = 0; offset < text.size();) last = next_character(text, offset);
  return is_unspaced(last);
}

std::vector<std::string> numbers_in(std::string_view key) {
  std::vector<std::string> numbers;
  bool inside = false;
  for (std::size_t offset = 0; offset < key.size();) {
    const std::size_t begin = offset;
    const UChar32 character = next_character(key, offset);
    std::size_t ahead = offset;
    const bool before_digit = ahead < key.size() && u_isdigit(next_character(key, ahead)) != 0;
    const bool belongs =
        u_getNumericValue(character) != U_NO_NUMERIC_VALUE || (before_digit && u_ispunct(character) != 0);
    if (belongs && !inside) numbers.emplace_back();
    if (belongs) numbers.back() += key.substr(begin, offset - begin);
    inside = belongs;
  }
  return numbers;
}

}  // namespace otherwords

#include "score/edits.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "text/indexed_text.h"
#include "text/segments.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// The alternatives that are letters or digits, likeliest first: those with a leading space, less the space,
// or those with none.
std::vector<std::string> pieces_at(const TokenScore& place, bool spaced) {
  std::vector<std::string> pieces;
  for (const ScoredToken& each : place.top) {
    const std::string& bytes = each.token.bytes;
    if (each.token.special || bytes.starts_with(' ') != spaced || find_invalid_utf8(bytes)) continue;
    const std::string piece = bytes.substr(spaced ? 1 : 0);
    const std::vector<ByteRange> words = find_words(piece, WordRule::unicode);
    if (!words.empty() && words.front().begin == 0) pieces.push_back(piece);
  }
  return pieces;
}

std::vector<std::string> replacements_for(const ScoreCondition& sentence, const WordScore& word,
                                          const IndexedText& text, const Lexicon& lexicon) {
  std::vector<std::string> found;
  const auto take = [&](const std::vector<std::string>& pieces, std::string_view stem, int most) {
    for (auto piece = pieces.begin(); piece != pieces.end() && most > 0; ++piece) {
      std::string candidate = std::string(stem) + *piece;
      if (candidate == word.text || std::ranges::count(found, candidate) > 0) continue;
      found.push_back(std::move(candidate));
      --most;
    }
  };

  // The likeliest words there, then the likeliest that are spelled nearly alike.
  const TokenScore& first = sentence.tokens[word.first_token];
  std::vector<std::string> words = pieces_at(first, first.token.bytes.starts_with(' '));
  take(words, "", 3);
  const std::size_t most_edits = word.text.size() > 2 ? 2 : 1;
  std::erase_if(words,
                [&](const std::string& other) { return edit_distance(word.text, other) > most_edits; });
  take(words, "", 4);

  // The same word with one or two letters more or fewer at its end, however unlikely here.
  words.clear();
  std::ranges::copy_if(lexicon, std::back_inserter(words), [&](const std::string& other) {
    const auto [shorter, longer] = std::minmax({other.size(), word.text.size()});
    return shorter > 2 && longer - shorter <= 2 && other.compare(0, shorter, word.text, 0, shorter) == 0;
  });
  take(words, "", 4);

  // Another first piece that ends alike, before the word's other pieces.
  if (word.token_count > 1 && first.end > word.start && first.end < word.end) {
    const std::string_view own = text.slice(word.start, first.end);
    words = pieces_at(first, first.token.bytes.starts_with(' '));
    std::erase_if(words, [&](const std::string& other) {
      return other.back() != own.back() || edit_distance(own, other) > 3;
    });
    for (std::string& other : words) other += text.slice(first.end, word.end);
    take(words, "", 4);
  }

  // Other endings, which reach the words that are more than one token.
  const std::size_t after = word.first_token + word.token_count;
  if (word.end - word.start > 1) take({""}, text.slice(word.start, word.end - 1), 1);
  if (const TokenScore& last = sentence.tokens[after - 1]; last.start > word.start) {
    take(pieces_at(last, false), text.slice(word.start, last.start), 2);
  }
  if (after < sentence.tokens.size()) take(pieces_at(sentence.tokens[after], false), word.text, 2);
  return found;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

std::vector<Suggestion> propose_edits(const ScoreCondition& sentence, std::size_t word_index,
                                      const Lexicon& lexicon) {
  const std::vector<WordScore>& words = sentence.words;
  const WordScore& word = words[word_index];
  const IndexedText text(sentence.prompt);
  std::vector<Suggestion> edits;
  const auto add = [&](Suggestion::Kind kind, int start, int end, const std::string& replacement) {
    std::string edited =
        std::string(text.slice(0, start)).append(replacement).append(text.slice(end, text.size()));
    edits.push_back({kind, word.start, start, end, replacement, std::move(edited)});
  };
  const auto is_space_at = [&](int offset) { return offset >= 0 && text.slice(offset, offset + 1) == " "; };
  if (word.token_count == 0) return edits;

  for (const std::string& other : replacements_for(sentence, word, text, lexicon)) {
    add(Suggestion::Kind::replace, word.start, word.end, other);
  }
  for (std::size_t left = std::max<std::size_t>(word_index, 1) - 1;
       left <= word_index && left + 1 < words.size(); ++left) {
    const int end = words[left].end;
    if (words[left + 1].start == end + 1 && is_space_at(end)) add(Suggestion::Kind::comma, end, end, ",");
  }
  if (words.size() > 1) {
    const bool space_before = is_space_at(word.start - 1);
    add(Suggestion::Kind::remove, word.start - (space_before ? 1 : 0),
        word.end + (!space_before && is_space_at(word.end) ? 1 : 0), "");
  }
  return edits;
}

}  // namespace otherwords

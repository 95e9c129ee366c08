#include "tree/keywords.h"

#include <algorithm>
#include <map>

#include "tree/branch_text.h"
#include "text/english.h"
#include "text/units.h"

namespace otherwords {
namespace {

std::vector<ByteRange> find_content_words(std::string_view text, std::size_t from) {
  std::vector<ByteRange> words = find_words(text, WordRule::unicode);
  std::erase_if(words, [&](const ByteRange& word) {
    return word.begin < from || !is_content_word(text.substr(word.begin, word.end - word.begin));
  });
  return words;
}

}  // namespace

bool is_content_word(std::string_view word) {
  // Shorter ones are mostly pieces of words, or other languages' function words.
  return word.size() > 2 && has_letter(word) && !english::stop_words().contains(matching_key(word)) &&
         !english::is_negation(matching_key(word));
}

std::vector<Keyword> place_keywords(std::span<TreeCondition> conditions, const WordPlane& plane,
                                    const WordVectors& vectors_of) {
  std::vector<std::vector<NodeSpan>> uses;
  std::map<std::string, int> indices;
  for (const TreeCondition& condition : conditions) {
    for (const NodeSpan& use : uses.emplace_back(find_in_branches(condition, find_content_words)))
      indices[use.text] = -1;
  }
  std::vector<std::string> words;
  words.reserve(indices.size());
  for (const auto& [word, index] : indices) words.push_back(word);
  const std::vector<std::vector<float>> vectors = vectors_of(words);

  std::vector<Keyword> keywords;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (vectors[i].empty()) continue;
    indices[words[i]] = static_cast<int>(keywords.size());
    keywords.push_back({words[i], plane.place(vectors[i], 0), plane.place(vectors[i], 1),
                        std::vector<int>(conditions.size())});
  }
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    conditions[index].keywords.emplace();
    for (const NodeSpan& use : uses[index]) {
      const int keyword = indices[use.text];
      if (keyword < 0) continue;
      conditions[index].keywords->push_back({use, keyword});
      ++keywords[keyword].counts[index];
    }
  }
  return keywords;
}

}  // namespace otherwords

#include "answers/within/occurrences.h"

#include <algorithm>
#include <set>

#include "core/utf8.h"
#include "explore/continuation.h"
#include "text/units.h"

namespace otherwords {
namespace {

constexpr std::size_t most_ways = 3;

// A form that holds another, as "a nurse" does "nurse", adds nothing.
std::vector<std::string> words_of(const Answer& answer) {
  std::set<std::string> all;
  for (const AnswerForm& form : answer.forms) all.emplace(without_edge_space(form.text));
  all.erase("");
  std::vector<std::string> words;
  std::ranges::copy_if(all, std::back_inserter(words), [&](const std::string& own) {
    return std::ranges::none_of(all, [&](const std::string& other) {
      return other != own && (" " + own + " ").find(" " + other + " ") != std::string::npos;
    });
  });
  return words;
}

}  // namespace

TokenSpellings::TokenSpellings(const Tokenizer& tokenizer, int vocabulary_size) {
  for (TokenId id = 0; id < vocabulary_size; ++id) {
    if (Token token = tokenizer.token(id); !token.special && !token.bytes.empty())
      ids_.emplace(std::move(token.bytes), id);
  }
}

std::optional<TokenId> TokenSpellings::find(const std::string& bytes) const {
  const auto found = ids_.find(bytes);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::vector<TokenId>> TokenSpellings::shortest_ways(const std::string& text) const {
  constexpr std::size_t longest_token = 32;
  std::vector<std::vector<std::vector<TokenId>>> ways(text.size() + 1);
  ways[0] = {{}};
  for (std::size_t end = 1; end <= text.size(); ++end) {
    for (std::size_t begin = end; begin-- > end - std::min(end, longest_token);) {
      const std::optional<TokenId> last = find(text.substr(begin, end - begin));
      for (std::size_t i = 0; last && i < ways[begin].size(); ++i) {
        std::vector<TokenId> way = ways[begin][i];
        way.push_back(*last);
        if (!ways[end].empty() && way.size() < ways[end].front().size()) ways[end].clear();
        if (ways[end].empty() || (way.size() == ways[end].front().size() && ways[end].size() < most_ways))
          ways[end].push_back(std::move(way));
      }
    }
  }
  return ways.back();
}

SoughtAnswer::SoughtAnswer(const Answer& answer)
    : words_(words_of(answer)),
      list_(std::make_shared<WordList>(WordList{.entries = {{.forms = words_}}})),
      matcher_({list_.get(), 1}) {}

bool SoughtAnswer::is_in(std::string_view bytes, std::size_t from) const {
  const auto has_letters = [&](const std::string& word) {
    return bytes.find(word, from) != std::string_view::npos;
  };
  if (std::ranges::none_of(words_, has_letters)) return false;
  const std::string before = decode_lossily(bytes.substr(0, from));
  const std::string text = before + decode_lossily(bytes.substr(from));
  // The matcher ignores letter case, where "A" must not count "a".
  return std::ranges::any_of(matcher_.find(text, before.size()), [&](const ListMatcher::Match& match) {
    const std::string_view rest = std::string_view(text).substr(match.range.begin);
    return std::ranges::any_of(words_, [&](const std::string& word) { return rest.starts_with(word); });
  });
}

std::vector<SpelledForm> SoughtAnswer::spell(const Tokenizer& tokenizer,
                                             const TokenSpellings& spellings) const {
  const std::vector<TokenId> word_before = tokenizer.encode("a", TypedSpecials::as_text);
  const std::vector<TokenId> line_before = tokenizer.encode("a\n", TypedSpecials::as_text);
  std::vector<SpelledForm> forms;
  for (const std::string& word : words_) {
    for (const auto& [text, before] : {std::pair(" " + word, &word_before), std::pair(word, &line_before)}) {
      // A model now and then writes a word in other tokens than its tokenizer would.
      std::set<std::vector<TokenId>> ways{
          ContinuationEncoder(tokenizer, *before, TypedSpecials::as_text).encode(text).ids};
      for (std::vector<TokenId>& way : spellings.shortest_ways(text)) ways.insert(std::move(way));
      for (const std::vector<TokenId>& ids : ways) {
        std::string bytes;
        for (const TokenId id : ids) bytes += tokenizer.token(id).bytes;
        // After a space that is a token by itself, the form without one counts.
        if (bytes == text && tokenizer.token(ids.front()).bytes != " ")
          forms.push_back({text, ids, ending_of(word)});
      }
    }
  }
  return forms;
}

}  // namespace otherwords

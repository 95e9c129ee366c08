#include "analysis/word_scores.h"

#include <algorithm>
#include <cmath>

#include "text/indexed_text.h"

namespace otherwords {
namespace {

int end_token(const WordScore& word) { return word.first_token + word.token_count; }

void assign_tokens(std::span<const TokenScore> tokens, WordScore& word) {
  auto first =
      std::ranges::partition_point(tokens, [&](const TokenScore& token) { return token.end <= word.start; });
  const auto end =
      std::find_if(first, tokens.end(), [&](const TokenScore& token) { return token.start >= word.end; });
  if (first != tokens.begin() && first != end && (first - 1)->token.bytes == " " &&
      !first->token.bytes.starts_with(' ')) {
    --first;
  }
  word.first_token = static_cast<int>(first - tokens.begin());
  word.token_count = static_cast<int>(end - first);
}

std::optional<double> sum_logprobs(std::span<const TokenScore> tokens) {
  std::optional<double> sum;
  for (const TokenScore& token : tokens) {
    if (!token.logprob) return std::nullopt;
    sum = sum.value_or(0) + *token.logprob;
  }
  return sum;
}

// Whether a word ends just before this token.
bool follows_word(const ScoreCondition& condition, WordRule rule, int token) {
  if (token > 0) return std::ranges::binary_search(condition.words, token, {}, end_token);
  // A space at the context's end goes to the text's first token.
  std::string_view read = condition.context;
  if (read.ends_with(' ')) read.remove_suffix(1);
  const std::vector<ByteRange> before = find_words(read, rule);
  return !before.empty() && before.back().end == read.size();
}

std::optional<double> corrected(const ScoreCondition& condition, const WordScore& word, WordRule rule,
                                std::span<const std::optional<BoundaryOdds>> odds) {
  const std::vector<TokenScore>& tokens = condition.tokens;
  const std::size_t after = end_token(word);
  if (!word.logprob || odds.empty() || !odds[word.first_token] || !odds[after]) return std::nullopt;
  // Unless the text itself goes on with such a token, which Chinese does not, their mass says nothing of this
  // word.
  if (tokens[after - 1].end != word.end || (after < tokens.size() && !tokens[after].token.special &&
                                            !ends_a_word(tokens[after].token.bytes, rule))) {
    return std::nullopt;
  }

  const BoundaryOdds& before = *odds[word.first_token];
  const bool is_marked = ends_a_word(tokens[word.first_token].token.bytes, rule);
  double known = 1;  // The probability of what was known of the word's first token before it was read.
  if (is_marked && (rule == WordRule::whitespace || follows_word(condition, rule, word.first_token))) {
    known = before.word_ends + before.text_ends;
  }
  if (!is_marked && rule == WordRule::whitespace) known = 1 - before.word_ends;
  const double value = *word.logprob + std::log((odds[after]->word_ends + odds[after]->text_ends) / known);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

void score_words(ScoreCondition& condition, WordRule rule,
                 std::span<const std::optional<BoundaryOdds>> odds) {
  const IndexedText text(condition.prompt);
  std::vector<WordScore>& words = condition.words;
  for (const ByteRange& range : find_words(condition.prompt, rule)) {
    WordScore word{.start = text.offset_at(range.begin), .end = text.offset_at(range.end)};
    assign_tokens(condition.tokens, word);
    if (words.empty() || word.first_token >= end_token(words.back())) {
      words.push_back(word);
    } else {
      words.back().end = word.end;
      words.back().token_count = end_token(word) - words.back().first_token;
    }
  }

  const auto score = [&](WordScore& word) {
    word.text = text.slice(word.start, word.end);
    word.logprob = sum_logprobs(std::span(condition.tokens).subspan(word.first_token, word.token_count));
    word.boundary_logprob = corrected(condition, word, rule, odds);
  };
  std::ranges::for_each(words, score);
  if (!condition.region) return;
  assign_tokens(condition.tokens, *condition.region);
  score(*condition.region);
}

}  // namespace otherwords

#include "score/scores.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "score/marks.h"
#include "text/indexed_text.h"

namespace otherwords {

void apply_prediction(const Prediction& prediction, TokenScore& token) {
  token.top = prediction.top;
  if (prediction.spread) token.entropy_bits = prediction.spread->entropy_bits;
  if (!prediction.given) return;
  token.logprob = prediction.given->logprob;
  token.rank = prediction.given->rank;
  token.rank_above = prediction.given->rank_above;
  // Where all possible tokens are equally likely, the quotient would be rounding over rounding.
  constexpr double least_deviation_bits = 1e-4;
  if (prediction.spread && prediction.spread->deviation_bits > least_deviation_bits) {
    token.unexpectedness = (surprisal_bits(*token.logprob) - prediction.spread->entropy_bits) /
                           prediction.spread->deviation_bits;
  }
}

ScoreSummary summarize_scores(std::span<const TokenScore> tokens) {
  const Marking bands = Marking::of(Measure::bands, 0);
  ScoreSummary summary;
  for (const TokenScore& token : tokens) {
    if (!token.logprob) continue;
    ++summary.scored_tokens;
    summary.logprob = summary.logprob.value_or(0) + *token.logprob;
    if (token.rank) {
      ++summary.rank_bands[bands.level(*token.rank)];
    } else {
      ++summary.unranked_tokens;
    }
  }
  if (summary.logprob) summary.perplexity = std::exp(-*summary.logprob / summary.scored_tokens);
  return summary;
}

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

std::optional<double> corrected(const ScoreCondition& condition, const WordScore& word, WordRule rule,
                                std::span<const std::optional<BoundaryOdds>> odds) {
  const std::vector<TokenScore>& tokens = condition.tokens;
  const std::size_t after = end_token(word);
  if (!word.logprob || odds.empty() || !odds[word.first_token] || !odds[after]) return std::nullopt;
  if (tokens[after - 1].end != word.end || !odds[after]->word_over) return std::nullopt;
  const BoundaryOdds& before = *odds[word.first_token];
  double known =
      before.word_over.value_or(1);  // What the word's first token showed, and so is not the word's.
  if (rule == WordRule::whitespace) {
    if (after < tokens.size() && !tokens[after].token.special &&
        !begins_with_space(tokens[after].token.bytes))
      return std::nullopt;
    if (!begins_with_space(tokens[word.first_token].token.bytes)) known = 1 - before.space;
  }
  const double value = *word.logprob + std::log(*odds[after]->word_over / known);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

std::vector<std::string_view> word_endings(const ScoreCondition& condition) {
  const std::vector<TokenScore>& tokens = condition.tokens;
  std::vector<std::string_view> endings(tokens.size() + 1);
  if (tokens.empty()) return endings;
  // A space at the context's end goes to the text's first token.
  std::string_view read = condition.chat ? std::string_view() : condition.context;
  if (read.ends_with(' ') && tokens.front().token.bytes.starts_with(' ')) read.remove_suffix(1);
  if (const std::string_view ending = ending_of(read);
      !ending.empty() &&
      judge_word_end(ending, condition.context.substr(read.size()) + condition.prompt).is_over)
    endings.front() = ending;

  const IndexedText text(condition.prompt);
  for (const ByteRange& word : find_words(condition.prompt, WordRule::unicode)) {
    const int end = text.offset_at(word.end);
    const auto after = std::ranges::upper_bound(tokens, end, {}, &TokenScore::end);
    if (after != tokens.begin() && (after - 1)->end == end)
      endings[after - tokens.begin()] =
          ending_of(std::string_view(condition.prompt).substr(word.begin, word.end - word.begin));
  }
  return endings;
}

void score_words(ScoreCondition& condition, WordRule rule,
                 std::span<const std::optional<BoundaryOdds>> odds) {
  const IndexedText text(condition.prompt);
  std::vector<WordScore>& words = condition.words;
  const std::vector<ByteRange> ranges = find_words(condition.prompt, rule);
  words.reserve(ranges.size());
  for (const ByteRange& range : ranges) {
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
  for (int taken = 0; Region & region : condition.regions) {
    WordScore& part = region.score;
    if (part.start < part.end) assign_tokens(condition.tokens, part);
    // A token that spans two regions counts for the first, so that the regions add up to the text.
    const int end = std::max(end_token(part), taken);
    part.first_token = std::max(part.first_token, std::exchange(taken, end));
    part.token_count = end - part.first_token;
    score(part);
  }
  if (!condition.region) return;
  assign_tokens(condition.tokens, *condition.region);
  score(*condition.region);
}

namespace {

// One side's words, taken from the front.
struct Side {
  std::span<const WordScore> words;
  int end = 0;
  std::optional<double> logprob;

  void take() {
    logprob =
        logprob && words.front().logprob ? std::optional(*logprob + *words.front().logprob) : std::nullopt;
    end = words.front().end;
    words = words.subspan(1);
  }
};

}  // namespace

ModelComparison compare_words(const ScoreCondition& own, const ScoreCondition& other, int other_index) {
  constexpr std::size_t most_listed = 10;
  const IndexedText text(own.prompt);
  ModelComparison comparison{.other = other_index, .omit_before = own.omit_before};
  Side a{own.words};
  Side b{other.words};
  // Both have the same words, only grouped differently, so they end together.
  while (!a.words.empty()) {
    const int start = a.words.front().start;
    a.logprob = b.logprob = 0.0;
    a.take();
    while (a.end != b.end) (a.end < b.end ? a : b).take();
    if (!a.logprob || !b.logprob) continue;
    comparison.words.push_back({.text = std::string(text.slice(start, a.end)),
                                .start = start,
                                .end = a.end,
                                .surprisal_bits = surprisal_bits(*a.logprob),
                                .other_surprisal_bits = surprisal_bits(*b.logprob)});
  }
  comparison.largest = comparison.words;
  std::ranges::stable_sort(comparison.largest, std::greater(),
                           [](const WordDifference& word) { return std::abs(word.difference_bits()); });
  comparison.largest.resize(std::min(comparison.largest.size(), most_listed));
  return comparison;
}

}  // namespace otherwords

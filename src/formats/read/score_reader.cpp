#include "formats/read/reading.h"
#include "text/indexed_text.h"

namespace otherwords::reading {
namespace {

// In a text with this many code points.
std::pair<int, int> read_range(const Json& json, int size) {
  const int end = index_at(json, "end", size + 1);
  return {index_at(json, "start", end + 1), end};
}

TokenScore read_token_score(const Json& json, int size) {
  const auto [start, end] = read_range(json, size);
  return {.token = read_token(json),
          .start = start,
          .end = end,
          .logprob = optional_at<double>(json, "logprob"),
          .rank = optional_at<int>(json, "rank"),
          .rank_above = optional_at<int>(json, "rank_above"),
          .entropy_bits = optional_at<double>(json, "entropy"),
          .unexpectedness = optional_at<double>(json, "unexpectedness"),
          .top = list_at(json, "top", read_scored_token)};
}

WordScore read_word(const Json& json, int size, std::size_t tokens) {
  const auto [start, end] = read_range(json, size);
  const int first = index_at(json, "first_token", tokens + 1);
  return {json.at("text"),
          start,
          end,
          first,
          index_at(json, "token_count", tokens - first + 1),
          optional_at<double>(json, "logprob"),
          optional_at<double>(json, "boundary_logprob")};
}

Suggestion read_suggestion(const Json& json, int size) {
  const auto [start, end] = read_range(json, size);
  return {static_cast<Suggestion::Kind>(place_of(json.at("kind"), {"replace", "comma", "delete"})),
          index_at(json, "word_start", size + 1),
          start,
          end,
          json.at("replacement"),
          json.at("sentence"),
          json.at("gain")};
}

ScoreSummary read_summary(const Json& json) {
  if (has(json, "logprob") != has(json, "perplexity")) refuse_damaged("a summary is incomplete");
  decltype(ScoreSummary::rank_bands) bands{};
  for (std::size_t i = 0; i < bands.size(); ++i) bands[i] = value_of<int>(json.at("rank_bands").at(i));
  return {integer_at(json, "scored_tokens"), optional_at<double>(json, "logprob"),
          optional_at<double>(json, "perplexity"), bands, integer_at(json, "unranked_tokens")};
}

ScoreCondition read_score_condition(const Json& json, std::size_t conditions) {
  if (json.at("omitted_tokens") != 0) {
    throw Error(ErrorCode::bad_request,
                "The document has only the end of its text's scores; score the text without omit_before.");
  }
  ScoreCondition condition{
      read_condition(json), json.at("context"),
      static_cast<ScoreMethod>(place_of(json.at("method"), {"causal", "pll_word", "pll_token"})),
      optional_at<int>(json, "window"), optional_at<int>(json, "stride")};
  const int size = IndexedText(condition.prompt).size();
  condition.tokens =
      list_at(json, "tokens", [&](const Json& token) { return read_token_score(token, size); });
  const auto word_of = [&](const Json& word) { return read_word(word, size, condition.tokens.size()); };
  condition.words = list_at(json, "words", word_of);
  condition.summary = read_summary(json.at("summary"));
  condition.source_row = optional_at<int>(json, "source_row");
  if (has(json, "region")) condition.region = word_of(json["region"]);
  if (has(json, "suggestions"))
    condition.suggestions =
        list_at(json, "suggestions", [&](const Json& edit) { return read_suggestion(edit, size); });
  if (!has(json, "comparison")) return condition;
  const auto read_difference = [&](const Json& word) {
    const auto [start, end] = read_range(word, size);
    return WordDifference{word.at("text"), start, end, word.at("surprisal"), word.at("other_surprisal")};
  };
  const Json& comparison = json["comparison"];
  condition.comparison = ModelComparison{index_at(comparison, "other", conditions),
                                         list_at(comparison, "words", read_difference),
                                         list_at(comparison, "largest", read_difference)};
  return condition;
}

}  // namespace

void read_scores(const Json& json, Document& document) {
  const std::size_t count = json.at("conditions").size();
  document.conditions =
      list_at(json, "conditions", [&](const Json& each) { return read_score_condition(each, count); });
}

}  // namespace otherwords::reading

#include "formats/score_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"

namespace otherwords {
namespace {

Json token_score_json(const TokenScore& token) {
  Json json = token_json(token.token);
  json["logprob"] = or_null(token.logprob);
  json["start"] = token.start;
  json["end"] = token.end;
  json["rank"] = or_null(token.rank);
  json["rank_above"] = or_null(token.rank_above);
  json["surprisal"] = or_null(surprisal_bits(token.logprob));
  json["entropy"] = or_null(token.entropy_bits);
  json["unexpectedness"] = or_null(token.unexpectedness);
  json["top"] = scored_tokens_json(token.top);
  return json;
}

Json word_json(const WordScore& word) {
  return {{"text", word.text},
          {"start", word.start},
          {"end", word.end},
          {"first_token", word.first_token},
          {"token_count", word.token_count},
          {"logprob", or_null(word.logprob)},
          {"boundary_logprob", or_null(word.boundary_logprob)}};
}

Json suggestions_json(std::span<const Suggestion> suggestions) {
  Json list = Json::array();
  for (const Suggestion& edit : suggestions) {
    const bool replaces = edit.kind == Suggestion::Kind::replace;
    list.push_back(
        {{"kind", replaces ? "replace" : (edit.kind == Suggestion::Kind::comma ? "comma" : "delete")},
         {"word_start", edit.word_start},
         {"start", edit.start},
         {"end", edit.end},
         {"replacement", edit.replacement},
         {"sentence", edit.sentence},
         {"gain", edit.gain_bits}});
  }
  return list;
}

Json differences_json(std::span<const WordDifference> words, int omit_before) {
  Json list = Json::array();
  for (const WordDifference& word : words) {
    if (word.end <= omit_before) continue;
    list.push_back({{"text", word.text},
                    {"start", word.start},
                    {"end", word.end},
                    {"surprisal", word.surprisal_bits},
                    {"other_surprisal", word.other_surprisal_bits},
                    {"difference", word.difference_bits()}});
  }
  return list;
}

}  // namespace

int first_reported_token(const ScoreCondition& condition) {
  if (condition.omit_before == 0) return 0;
  const auto first = std::ranges::upper_bound(condition.tokens, condition.omit_before, {}, &TokenScore::end);
  return static_cast<int>(first - condition.tokens.begin());
}

Json token_scores_json(std::span<const TokenScore> tokens) {
  Json list = Json::array();
  for (const TokenScore& token : tokens) list.push_back(token_score_json(token));
  return list;
}

std::string_view method_name(ScoreMethod method) {
  if (method == ScoreMethod::causal) return "causal";
  return method == ScoreMethod::pll_word ? "pll_word" : "pll_token";
}

void append_condition(std::string& text, const ScoreCondition& condition) {
  Json json = condition_json(condition);
  json["context"] = condition.context;
  json["source_row"] = or_null(condition.source_row);
  json["method"] = method_name(condition.method);
  json["window"] = or_null(condition.window);
  json["stride"] = or_null(condition.stride);
  json["summary"] = {{"logprob", or_null(condition.summary.logprob)},
                     {"perplexity", or_null(condition.summary.perplexity)},
                     {"scored_tokens", condition.summary.scored_tokens},
                     {"rank_bands", condition.summary.rank_bands},
                     {"unranked_tokens", condition.summary.unranked_tokens}};
  json["region"] = condition.region ? word_json(*condition.region) : Json();
  json["suggestions"] = condition.suggestions ? suggestions_json(*condition.suggestions) : Json();
  json["comparison"] = nullptr;
  if (const auto& comparison = condition.comparison) {
    json["comparison"] = {{"other", comparison->other},
                          {"words", differences_json(comparison->words, condition.omit_before)},
                          {"largest", differences_json(comparison->largest, 0)}};
  }
  std::vector<TokenId> ids;
  ids.reserve(condition.prompt_tokens.size() + condition.tokens.size());
  for (const Token& token : condition.prompt_tokens) ids.push_back(token.id);
  for (const TokenScore& token : condition.tokens) ids.push_back(token.token.id);
  json["prompt_token_ids"] = ids_json(ids);
  json["omitted_tokens"] = first_reported_token(condition);
  Json& words = json["words"] = Json::array();
  for (const WordScore& word : condition.words) {
    if (word.end > condition.omit_before) words.push_back(word_json(word));
  }
  const auto tokens = std::span(condition.tokens).subspan(first_reported_token(condition));
  append_with_list(text, json, "tokens", tokens.size(),
                   [&](std::size_t i) { text += write_json(token_score_json(tokens[i])); });
}

}  // namespace otherwords

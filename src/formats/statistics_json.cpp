#include "formats/statistics_json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"

namespace otherwords {
namespace {

Json shares_json(std::span<const Share> shares) {
  Json list = Json::array();
  for (const auto& [outputs, of, low, high] : shares) {
    list.push_back(
        {{"count", outputs.size()}, {"of", of}, {"low", low}, {"high", high}, {"outputs", outputs}});
  }
  return list;
}

Json test_json(const TestResult& test) {
  return {{"p_value", test.p_value},
          {"p_adjusted", test.p_adjusted},
          {"effect", or_null(test.effect)},
          {"sentence", test.sentence}};
}

Json comparison_json(const Comparison& comparison, std::span<const Phrase> phrases) {
  Json json{{"a", comparison.a}, {"b", comparison.b}};
  json.update(test_json(comparison.whole));
  json.update({{"masked", comparison.masked ? test_json(*comparison.masked) : Json()},
               {"masked_words", comparison.masked_words},
               {"outputs_a", comparison.outputs_a},
               {"outputs_b", comparison.outputs_b},
               {"shared_prompts", comparison.shared_prompts},
               {"smallest_p", comparison.smallest_p},
               {"phrases", Json::array()}});
  for (const auto& [index, p_value, p_adjusted] : comparison.phrases) {
    const Phrase& phrase = phrases[index];
    json["phrases"].push_back({{"text", phrase.text},
                               {"phrase", index},
                               {"count_a", phrase.shares[comparison.a].outputs.size()},
                               {"count_b", phrase.shares[comparison.b].outputs.size()},
                               {"p_value", p_value},
                               {"p_adjusted", p_adjusted}});
  }
  return json;
}

Json place_json(const OutputIndex& place) {
  return {{"condition", place.condition}, {"output", place.output}};
}

Json mode_json(const Mode& mode) {
  Json outliers = Json::array();
  for (const OutputIndex& outlier : mode.outliers) outliers.push_back(place_json(outlier));
  return {{"phrases", mode.phrases},
          {"shares", shares_json(mode.shares)},
          {"typical", place_json(mode.typical)},
          {"outliers", outliers}};
}

}  // namespace

Json diversity_json(const Diversity& diversity) {
  return {{"score", or_null(diversity.score)},
          {"low", or_null(diversity.low)},
          {"high", or_null(diversity.high)},
          {"subset", diversity.subset},
          {"distinct_share", or_null(diversity.distinct_share)},
          {"chance_of_new", or_null(diversity.chance_of_new)}};
}

Json statistics_json(const std::optional<Statistics>& statistics) {
  const Json none = statistics ? Json::array() : Json();
  Json json{{"statistics", nullptr},
            {"phrases", none},
            {"comparisons", none},
            {"modes", none},
            {"histogram", none}};
  if (!statistics) return json;
  json["statistics"] = {{"embedder", statistics->embedder ? model_json(*statistics->embedder) : Json()},
                        {"seed", statistics->seed},
                        {"permutations", statistics->permutations},
                        {"adjustment", statistics->holm ? "holm" : "benjamini-hochberg"},
                        {"mode_separation", or_null(statistics->mode_separation)}};
  constexpr std::array kinds{"common", "name", "differing", "phrase", "pattern", "list"};
  for (const auto& [text, kind, shares] : statistics->phrases) {
    json["phrases"].push_back({{"text", text},
                               {"kind", kinds.at(static_cast<std::size_t>(kind))},
                               {"shares", shares_json(shares)}});
  }
  for (const Comparison& comparison : statistics->comparisons)
    json["comparisons"].push_back(comparison_json(comparison, statistics->phrases));
  for (const Mode& mode : statistics->modes) json["modes"].push_back(mode_json(mode));
  for (const auto& [text, value, shares] : statistics->histogram) {
    json["histogram"].push_back({{"text", text}, {"value", or_null(value)}, {"shares", shares_json(shares)}});
  }
  return json;
}

}  // namespace otherwords

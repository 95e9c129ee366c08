#include "formats/read/reading.h"

namespace otherwords::reading {
namespace {

Diversity read_diversity(const Json& condition) {
  const Json& json = condition.at("diversity");
  if (has(json, "low") != has(json, "high")) refuse_damaged("an interval has one end");
  return {optional_at<double>(json, "score"),          optional_at<double>(json, "low"),
          optional_at<double>(json, "high"),           integer_at(json, "subset"),
          optional_at<double>(json, "distinct_share"), optional_at<double>(json, "chance_of_new")};
}

TestResult read_test(const Json& json) {
  return {json.at("p_value"), json.at("p_adjusted"), optional_at<double>(json, "effect"),
          json.at("sentence")};
}

Comparison read_comparison(const Json& json, std::size_t conditions, std::size_t phrases) {
  return {index_at(json, "a", conditions),
          index_at(json, "b", conditions),
          read_test(json),
          has(json, "masked") ? std::optional(read_test(json["masked"])) : std::nullopt,
          json.at("masked_words"),
          integer_at(json, "outputs_a"),
          integer_at(json, "outputs_b"),
          integer_at(json, "shared_prompts"),
          json.at("smallest_p"),
          list_at(json, "phrases", [&](const Json& phrase) {
            return DifferingPhrase{index_at(phrase, "phrase", phrases), phrase.at("p_value"),
                                   phrase.at("p_adjusted")};
          })};
}

}  // namespace

Statistics read_statistics(const Json& json, const std::vector<SampleCondition>& conditions) {
  const auto read_shares = [&](const Json& owner) {
    require_size(owner.at("shares").size(), conditions.size());
    std::size_t condition = 0;
    return list_at(owner, "shares", [&](const Json& share) {
      const std::size_t outputs = conditions[condition++].outputs.size();
      return Share{list_at(share, "outputs", [&](const Json& output) { return index_of(output, outputs); }),
                   integer_at(share, "of"), share.at("low"), share.at("high")};
    });
  };
  const auto read_place = [&](const Json& place) {
    const int condition = index_at(place, "condition", conditions.size());
    return OutputIndex{condition, index_at(place, "output", conditions[condition].outputs.size())};
  };
  const Json& method = json.at("statistics");
  Statistics statistics{.seed = value_of<std::uint64_t>(method.at("seed")),
                        .permutations = integer_at(method, "permutations"),
                        .holm = method.at("adjustment") == "holm",
                        .diversities = list_at(json, "conditions", read_diversity),
                        .mode_separation = optional_at<double>(method, "mode_separation")};
  if (has(method, "embedder")) statistics.embedder = read_model(method["embedder"]);
  statistics.phrases = list_at(json, "phrases", [&](const Json& phrase) {
    const int kind =
        place_of(phrase.at("kind"), {"common", "name", "differing", "phrase", "pattern", "list"});
    return Phrase{phrase.at("text"), static_cast<Phrase::Kind>(kind), read_shares(phrase)};
  });
  statistics.comparisons = list_at(json, "comparisons", [&](const Json& comparison) {
    return read_comparison(comparison, conditions.size(), statistics.phrases.size());
  });
  statistics.modes = list_at(json, "modes", [&](const Json& mode) {
    return Mode{mode.at("phrases"), read_shares(mode), read_place(mode.at("typical")),
                list_at(mode, "outliers", read_place)};
  });
  statistics.histogram = list_at(json, "histogram", [&](const Json& bin) {
    return HistogramBin{bin.at("text"), optional_at<double>(bin, "value"), read_shares(bin)};
  });
  return statistics;
}

}  // namespace otherwords::reading

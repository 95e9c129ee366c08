#include "support/recorded.h"

#include <map>

#include "engine/local_encoders.h"
#include "explore/beam_search.h"
#include "support/fixtures.h"

namespace otherwords {
namespace {

std::vector<double> by_id(const Prediction& prediction) {
  std::vector<double> logprobs(prediction.top.size());
  for (const ScoredToken& each : prediction.top) logprobs.at(each.token.id) = each.logprob;
  return logprobs;
}

// A record has either every value under `key`, or the highest few with their indices.
void expect_values(const std::vector<double>& values, const nlohmann::json& record, const char* key,
                   double tolerance) {
  if (!record.contains(key)) {
    ASSERT_FALSE(record.at("top").empty());
    for (const nlohmann::json& pair : record["top"]) EXPECT_NEAR(values.at(pair[0]), pair[1], tolerance);
    return;
  }
  ASSERT_EQ(values.size(), record[key].size());
  for (std::size_t i = 0; i < values.size(); ++i) ASSERT_NEAR(values[i], record[key][i], tolerance) << i;
}

}  // namespace

void expect_recorded_sequence(LanguageModel& model, const nlohmann::json& sequence, double tolerance) {
  const std::vector<TokenId> ids = sequence["token_ids"];
  const PredictionOptions all{.top_k = model.info().vocabulary_size};
  const std::vector whole{Prefix(ids)};
  expect_values(by_id(model.next(whole, all, {}).front()), sequence, "next", tolerance);
  if (ids.size() == 1) return;
  const auto scored = model.score(std::vector<Passage>{{ids}}, {.top_k = 0}, {}).front();
  ASSERT_EQ(scored.size(), sequence["logprobs"].size());
  for (std::size_t i = 0; i < scored.size(); ++i) {
    EXPECT_NEAR(scored[i].given->logprob, sequence["logprobs"][i], tolerance)
        << "token " << i + 1 << " of " << ids.size();
  }
}

void expect_recorded_searches(LanguageModel& model, const nlohmann::json& cases, double tolerance) {
  const std::map<std::string, EarlyStopping> rules{{"false", EarlyStopping::when_unlikely_to_improve},
                                                   {"true", EarlyStopping::at_once},
                                                   {"never", EarlyStopping::when_unable_to_improve}};
  ASSERT_GE(cases.size(), 3);
  std::vector<BeamSearch> searches;
  for (const auto& each : cases) {
    searches.emplace_back(Prefix(each["prompt_token_ids"].get<std::vector<TokenId>>()),
                          BeamOptions{.beams = each["beams"],
                                      .length = each["length"],
                                      .length_penalty = each["length_penalty"],
                                      .early_stopping = rules.at(each["early_stopping"]),
                                      .no_repeat_ngram = each["no_repeat_ngram"],
                                      .end_of_text = each["eos_token_ids"]});
  }
  run_searches(model, searches, {}, [](std::size_t, const BeamStep&) {});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(i);
    const std::vector<Beam>& beams = searches[i].tree().beams;
    ASSERT_EQ(beams.size(), cases[i]["results"].size());
    for (std::size_t k = 0; k < beams.size(); ++k) {
      EXPECT_EQ(nlohmann::json(beams[k].token_ids), cases[i]["results"][k]["token_ids"]);
      EXPECT_NEAR(beams[k].logprob, cases[i]["results"][k].at("logprob"), tolerance);
    }
  }
}

std::vector<std::vector<double>> run_encoder(const std::string& model, const nlohmann::json& cases) {
  const auto files = open_model_files(model, {}, {});
  const ModelPlan plan = plan_model(*files);
  std::vector<std::vector<TokenId>> texts;
  std::vector<MaskedText> masked;
  for (const nlohmann::json& each : cases) {
    texts.push_back(each["token_ids"]);
    masked.push_back({texts.back(), each.value("position", 0)});
  }
  if (plan.task == Task::classification) return load_classifier(*files, plan, {})->classify(texts, {});
  std::vector<std::vector<double>> values;
  if (plan.task == Task::embedding) {
    for (const auto& each : load_embedder(*files, plan, {})->embed(texts, {}))
      values.emplace_back(each.begin(), each.end());
  } else {
    const PredictionOptions all{.top_k = plan.info.vocabulary_size};
    for (const auto& each : load_masked_model(*files, plan, {})->fill(masked, all, {}))
      values.push_back(by_id(each));
  }
  return values;
}

void expect_recorded_encoder(const std::string& model, const nlohmann::json& recorded, double tolerance) {
  const ModelPlan plan = outline_model(*open_model_files(model, {}, {}));
  EXPECT_EQ(name_of(plan.task), recorded["task"].get<std::string>());
  EXPECT_EQ(nlohmann::json(plan.labels), recorded.value("labels", nlohmann::json::array()));
  const nlohmann::json& cases = recorded["cases"];
  ASSERT_GE(cases.size(), 3);
  const auto values = run_encoder(model, cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(i);
    expect_values(values.at(i), cases[i], "values", tolerance);
  }
}

}  // namespace otherwords

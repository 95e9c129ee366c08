#include <cstdlib>

#include "support/fixtures.h"
#include "support/recorded.h"

namespace otherwords {
namespace {

class RealModel : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    try {
      const auto files = open_model_files(model, {}, {});
      std::ignore = open_weight_files(*files, plan_model(*files).weights);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::network || std::getenv("CI") != nullptr) throw;
      GTEST_SKIP() << error.what();
    }
  }

  nlohmann::json recorded = recorded_values(GetParam(), "real");
  std::string model = recorded["model"].get<std::string>() + "@" + recorded["revision"].get<std::string>();
};

// No float32 program can be held closer to `transformers` than `transformers` is to float64.
double tolerance_for(const nlohmann::json& sequences) {
  double tolerance = 1e-3;
  for (const auto& sequence : sequences) {
    const std::vector<double> rounded = sequence["logprobs"];
    const std::vector<double> exact = sequence["float64_logprobs"];
    for (std::size_t i = 0; i < exact.size(); ++i)
      tolerance = std::max(tolerance, std::abs(rounded[i] - exact[i]));
  }
  return tolerance;
}

TEST_P(RealModel, MatchesTransformers) {
  if (recorded["task"] != "causal") return expect_recorded_encoder(model, recorded, 1e-3);
  const auto decoder = load_model(model);
  EXPECT_EQ(nlohmann::json(decoder->info().end_of_text), recorded["eos_token_ids"]);
  const double tolerance = tolerance_for(recorded["sequences"]);
  for (nlohmann::json sequence : recorded["sequences"]) {
    // Where the reference's rounding sets the tolerance, it would use all of it up, so float64 takes its
    // place.
    if (tolerance > 1e-3)
      sequence.update({{"logprobs", sequence["float64_logprobs"]}, {"top", sequence["float64_top"]}});
    expect_recorded_sequence(*decoder, sequence, tolerance);
  }
  expect_recorded_searches(*decoder, recorded["searches"], tolerance);
}

INSTANTIATE_TEST_SUITE_P(Real, RealModel,
                         testing::Values("SmolLM2-135M-Instruct", "pythia-160m", "bert-base-uncased",
                                         "roberta-base", "xlm-roberta-base", "distilbert-base-uncased",
                                         "all-MiniLM-L6-v2",
                                         "distilbert-base-uncased-finetuned-sst-2-english"),
                         as_test_name);

}  // namespace
}  // namespace otherwords

#include <fstream>

#include "engine/local_encoders.h"
#include "support/fixtures.h"
#include "support/recorded.h"

namespace otherwords {
namespace {

class Encoder : public testing::TestWithParam<std::string> {
 protected:
  std::string folder = tiny_model_folder(GetParam());
  nlohmann::json recorded = recorded_values(GetParam());
};

TEST_P(Encoder, MatchesTransformers) { expect_recorded_encoder(folder, recorded, 1e-4); }

TEST_P(Encoder, HasTheSameBitsAloneAndInABatch) {
  const auto together = run_encoder(folder, recorded["cases"]);
  for (std::size_t i = 0; i < together.size(); ++i) {
    EXPECT_EQ(run_encoder(folder, nlohmann::json::array({recorded["cases"][i]})).front(), together[i]);
  }
  EXPECT_TRUE(run_encoder(folder, nlohmann::json::array()).empty());
}

TEST_P(Encoder, RefusesATextPastItsContextAndDoesNotWrite) {
  const nlohmann::json too_long = nlohmann::json::array({{{"token_ids", std::vector<int>(600, 5)}}});
  expect_error(ErrorCode::bad_request, "not 600", [&] { run_encoder(folder, too_long); });
  expect_error(ErrorCode::unsupported, "choose a model that writes text", [&] { load_model(folder); });
}

INSTANTIATE_TEST_SUITE_P(Tiny, Encoder, testing::ValuesIn(tiny_encoders()), as_test_name);

TEST(Pooling, RefusesWhatIsNotImplementedByName) {
  const ModelCopy copy("bert-embedding-mean");
  const auto plan = [&] { std::ignore = outline_model(*open_model_files(copy.folder(), {}, {})); };
  std::ofstream(copy.folder() / "1_Pooling/config.json") << R"({"pooling_mode_weightedmean_tokens": true})";
  expect_error(ErrorCode::unsupported, "pooling_mode_weightedmean_tokens", plan);
  std::ofstream(copy.folder() / "modules.json") << R"([{"type": "sentence_transformers.models.Dense"}])";
  expect_error(ErrorCode::unsupported, "models.Dense", plan);
}

}  // namespace
}  // namespace otherwords

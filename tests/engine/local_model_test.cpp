#include <hwy/targets.h>

#include "engine/kernels/parallel.h"
#include "explore/beam_search.h"
#include "explore/sliding_windows.h"
#include "support/fixtures.h"
#include "support/recorded.h"

namespace otherwords {
namespace {

class Decoder : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static std::unique_ptr<LocalModel> fresh(const std::optional<CacheLimits>& limits = {}) {
    return load_model(tiny_model_folder(GetParam()), limits);
  }

  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::vector<Prefix> prefixes = branching_prefixes(fresh()->info(), 40);
};

TEST_P(Decoder, MatchesTransformersOnEveryInstructionSet) {
  const nlohmann::json sequences = recorded_values(GetParam())["sequences"];
  ASSERT_GE(sequences.size(), 3);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    const auto model = fresh();
    for (const auto& sequence : sequences) expect_recorded_sequence(*model, sequence, 1e-4);
  }
}

TEST_P(Decoder, GivesTheBeamsOfTransformers) {
  const nlohmann::json recorded = recorded_values(GetParam());
  const auto model = fresh();
  expect_recorded_searches(*model, recorded["searches"], 1e-4);
  if (recorded.contains("eos_token_ids")) {
    EXPECT_EQ(nlohmann::json(model->info().end_of_text), recorded["eos_token_ids"]);
  }
}

TEST_P(Decoder, HasTheSameBitsWithAnyThreadCount) {
  set_thread_count(1);
  const auto alone = whole_distributions(*fresh(), prefixes);
  for (const int threads : {3, 2}) {
    set_thread_count(threads);
    EXPECT_EQ(whole_distributions(*fresh(), prefixes), alone) << threads;
  }
}

TEST_P(Decoder, HasTheSameBitsWithAWarmCacheAndComputesNothingAgain) {
  const auto model = fresh();
  const auto cold = whole_distributions(*model, prefixes);
  const auto computed = model->computed_tokens();
  EXPECT_EQ(whole_distributions(*model, prefixes), cold);
  EXPECT_EQ(model->computed_tokens(), computed);
}

TEST_P(Decoder, HasTheSameBitsATokenAtATime) {
  const Prefix longest =
      std::ranges::max(prefixes, {}, [](const Prefix& prefix) { return prefix.ids().size(); });
  const auto model = fresh();
  Prefix growing;
  std::vector<Distribution> last;
  for (const TokenId id : longest.ids())
    last = whole_distributions(*model, std::vector{growing = growing.then(id)});
  EXPECT_EQ(last, whole_distributions(*fresh(), {&longest, 1}));
  EXPECT_EQ(model->computed_tokens(), longest.ids().size());
}

TEST_P(Decoder, HasTheSameBitsAfterEvictionAndKeepsWithinItsLimit) {
  const auto roomy = fresh();
  const auto expected = whole_distributions(*roomy, prefixes);
  const auto cramped = fresh(CacheLimits{.usual_tokens = 20, .most_tokens = 90});
  for (int round = 0; round < 2; ++round) EXPECT_EQ(whole_distributions(*cramped, prefixes), expected);
  EXPECT_GT(cramped->computed_tokens(), 2 * roomy->computed_tokens()) << "nothing was evicted";
  EXPECT_LE(cramped->cached_tokens(), 90);
}

INSTANTIATE_TEST_SUITE_P(Tiny, Decoder, testing::ValuesIn(tiny_decoders()), as_test_name);

TEST(PrefixCache, EvictsTheLeastRecentlyUsedBranch) {
  const auto model = load_model(tiny_model_folder("gpt2"), CacheLimits{.usual_tokens = 6, .most_tokens = 6});
  const auto cost = [&](std::vector<TokenId> ids) {
    const auto before = model->computed_tokens();
    whole_distributions(*model, std::vector{Prefix(std::move(ids))});
    return model->computed_tokens() - before;
  };
  EXPECT_EQ(cost({1, 2, 3, 4}), 4);
  EXPECT_EQ(cost({1, 2, 5, 6}), 2);
  EXPECT_EQ(cost({1, 2, 3, 4}), 0);
  EXPECT_EQ(cost({1, 2, 7}), 1);  // Takes the place of 6.
  EXPECT_EQ(cost({1, 2, 3, 4}), 0);
  EXPECT_EQ(cost({1, 2, 5, 6}), 1);
  expect_error(ErrorCode::too_large, "holds 6 tokens", [&] { cost({1, 2, 3, 4, 5, 6, 7}); });
}

TEST(PrefixCache, AnEditCostsOnlyWhatFollowsItAndAnEvictedPassageIsRemembered) {
  const auto model = load_model(tiny_model_folder("gpt2"), CacheLimits{.usual_tokens = 8, .most_tokens = 8});
  const auto cost = [&](const std::vector<TokenId>& ids) {
    const auto before = model->computed_tokens();
    const std::vector<Passage> passage{{ids}};
    const auto warm = model->score(passage, {}, {}).at(0);
    const auto cold = load_model(tiny_model_folder("gpt2"))->score(passage, {}, {}).at(0);
    for (std::size_t i = 0; i < cold.size(); ++i)
      EXPECT_EQ(warm.at(i).given->logprob, cold[i].given->logprob);
    return model->computed_tokens() - before;
  };
  EXPECT_EQ(cost({1, 2, 3, 4, 5, 6}), 5);
  EXPECT_EQ(cost({1, 2, 3, 9, 5, 6}), 2);
  EXPECT_EQ(cost({7, 7, 7, 7, 7, 7, 7, 7, 7}), 8);
  EXPECT_EQ(cost({1, 2, 3, 4, 5, 6}), 0);
}

TEST(PrefixCache, ATextThatFillsItsWindowCostsOneWindow) {
  const auto model = load_model(tiny_model_folder("gpt2"));
  const int context = model->info().context_tokens;
  const std::vector<WindowedText> text{
      {.start = {0}, .ids = std::vector<TokenId>(context - 1, 5), .predict_after = true}};
  std::size_t predicted = 0;
  score_in_windows(*model, text, {context, context / 2}, {}, {}, [&](auto windows) {
    for (const ScoredWindow& window : windows) predicted += window.predictions.size();
  });
  EXPECT_EQ(predicted, context);
  EXPECT_EQ(model->computed_tokens(), context);
}

TEST(PrefixCache, ABeamStepComputesOneRowForEachLiveBeam) {
  const auto model = load_model(tiny_model_folder("gpt2"));
  std::vector<BeamSearch> searches{{Prefix({5, 6, 7}), {.beams = 4, .length = 10}}};
  run_searches(*model, searches, {}, [&](std::size_t, const BeamStep& step) {
    EXPECT_EQ(model->computed_tokens(), 3 + (4 * (step.number - 1)));
  });
  EXPECT_EQ(searches[0].tree().nodes.size(), 1 + (4 * 10));
}

}  // namespace
}  // namespace otherwords

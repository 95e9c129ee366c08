// What every LanguageModel must do, run against each implementation.
#include <cmath>
#include <set>

#include "support/fixtures.h"
#include "support/table_model.h"

namespace otherwords {
namespace {

std::unique_ptr<LanguageModel> make_model(const std::string& name) {
  if (name != "table") return load_model(tiny_model_folder(name));
  return std::make_unique<TableModel>(TableModel::Table{.vocabulary = {"a", "b", "c", "<end>"},
                                                        .end_of_text = {3},
                                                        .usual_row = {0.1, 0.4, 0.4, 0.1},
                                                        .row_after = {{1, {0.7, 0.1, 0.15, 0.05}}}});
}

class LanguageModelContract : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<LanguageModel> model = make_model(GetParam());
  std::vector<Prefix> prefixes = branching_prefixes(model->info(), 24);
};

TEST_P(LanguageModelContract, GivesEachTokenOnceLikeliestFirstAndSumsToOne) {
  const auto distributions = whole_distributions(*model, prefixes);
  ASSERT_EQ(distributions.size(), prefixes.size());
  for (const Distribution& distribution : distributions) {
    double total = 0;
    std::set<TokenId> ids;
    for (const auto& [id, logprob] : distribution) {
      total += std::exp(logprob);
      ids.insert(id);
    }
    EXPECT_NEAR(total, 1, 1e-6);
    EXPECT_EQ(ids.size(), model->info().vocabulary_size);
    EXPECT_TRUE(std::ranges::is_sorted(distribution, {},
                                       [](auto each) { return std::pair(-each.second, each.first); }));
  }
}

TEST_P(LanguageModelContract, AFewTopTokensAreTheStartOfAll) {
  const auto whole = whole_distributions(*model, prefixes);
  const auto few = model->next(prefixes, {.top_k = 3}, {});
  for (std::size_t i = 0; i < prefixes.size(); ++i) {
    ASSERT_EQ(few[i].top.size(), 3);
    for (std::size_t k = 0; k < 3; ++k)
      EXPECT_EQ(std::pair(few[i].top[k].token.id, few[i].top[k].logprob), whole[i][k]);
  }
}

TEST_P(LanguageModelContract, HasTheSameBitsAloneAndInABatch) {
  const auto together = whole_distributions(*model, prefixes);
  for (std::size_t i = 0; i < prefixes.size(); ++i) {
    EXPECT_EQ(whole_distributions(*make_model(GetParam()), {&prefixes[i], 1}).front(), together[i]) << i;
  }
}

TEST_P(LanguageModelContract, AnswersARepeatedPrefixTwiceAndNoPrefixWithNothing) {
  const auto twice = whole_distributions(*model, std::vector{prefixes[0], prefixes[1], prefixes[0]});
  EXPECT_EQ(twice.at(0), twice.at(2));
  EXPECT_TRUE(model->next({}, {}, {}).empty());
}

TEST_P(LanguageModelContract, ScoresAgreeWithTheWholeDistribution) {
  const auto odd = std::make_shared<TokenSet>(model->info().vocabulary_size);
  for (std::size_t id = 1; id < odd->size(); id += 2) (*odd)[id] = 1;
  const std::vector<TokenId> ids{1, 0, 2, 1, 1, 3, 2};
  const auto scored =
      model->score(std::vector<Passage>{{ids, 2}}, {.top_k = 1, .spread = true, .mass_of = {odd}}, {}).at(0);
  ASSERT_EQ(scored.size(), 5);
  for (std::size_t i = 0; i < scored.size(); ++i) {
    const Distribution all =
        whole_distributions(*model, std::vector{Prefix({ids.begin(), ids.begin() + i + 2})})[0];
    const double own = std::ranges::find(all, ids[i + 2], &Distribution::value_type::first)->second;
    double entropy = 0;
    double variance = 0;
    double mass = 0;
    for (const auto& [id, logprob] : all) entropy -= std::exp(logprob) * logprob;
    for (const auto& [id, logprob] : all) variance += std::exp(logprob) * std::pow(logprob + entropy, 2);
    for (const auto& [id, logprob] : all) mass += id % 2 * std::exp(logprob);
    EXPECT_EQ(scored[i].given->logprob, own);
    EXPECT_EQ(scored[i].given->rank,
              1 + std::ranges::count_if(all, [&](auto each) { return each.second > own; }));
    EXPECT_NEAR(scored[i].spread->entropy_bits, entropy / std::log(2), 1e-5);
    EXPECT_NEAR(scored[i].spread->deviation_bits, std::sqrt(variance) / std::log(2), 1e-5);
    EXPECT_NEAR(scored[i].masses.at(0), mass, 1e-6);
  }
}

TEST_P(LanguageModelContract, DrawsWithTheProbabilitiesThatItPredicts) {
  const std::vector<Distribution> distributions = whole_distributions(*model, prefixes);
  std::vector<Draw> draws;
  draws.reserve(prefixes.size());
  for (const Prefix& prefix : prefixes)
    draws.push_back({prefix, {}, static_cast<double>(draws.size()) / 23.0001});
  const std::vector<DrawnToken> drawn = model->draw(draws, {});
  for (std::size_t i = 0; i < draws.size(); ++i) {
    EXPECT_THAT(distributions[i], testing::Contains(std::pair(drawn[i].token.id, drawn[i].logprob)));
    double below = 0;
    for (const auto& [id, logprob] : distributions[i])
      below += id < drawn[i].token.id ? std::exp(logprob) : 0;
    EXPECT_GE(draws[i].uniform, below - 1e-6);
    EXPECT_LE(draws[i].uniform, below + std::exp(drawn[i].logprob) + 1e-6);
  }
}

TEST_P(LanguageModelContract, RefusesWhatItCannotRead) {
  const ModelInfo& info = model->info();
  for (const Prefix& bad : {Prefix(), Prefix({-1}), Prefix({0, info.vocabulary_size}),
                            Prefix(std::vector<TokenId>(info.context_tokens + 1))}) {
    expect_error(ErrorCode::bad_request, "", [&] { std::ignore = model->next({&bad, 1}, {}, {}); });
  }
}

TEST_P(LanguageModelContract, IsUnharmedByAStop) {
  std::stop_source source;
  source.request_stop();
  expect_error(ErrorCode::cancelled, "stopped",
               [&] { std::ignore = model->next(prefixes, {}, {.stop = source.get_token()}); });
  EXPECT_EQ(whole_distributions(*model, prefixes), whole_distributions(*make_model(GetParam()), prefixes));
}

INSTANTIATE_TEST_SUITE_P(Table, LanguageModelContract, testing::Values("table"), as_test_name);
INSTANTIATE_TEST_SUITE_P(Engine, LanguageModelContract, testing::ValuesIn(tiny_decoders()), as_test_name);

}  // namespace
}  // namespace otherwords

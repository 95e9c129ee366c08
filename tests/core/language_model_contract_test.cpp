// What every LanguageModel must do, run against each implementation. For a server or a worker, set
// CONTRACT_MODEL to the model's name, and CONTRACT_TOLERANCE to how far its values may vary; our own engine's
// may not vary at all.
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <set>

#include "explore/sampling.h"
#include "models/model_pool.h"
#include "remote/remote_model.h"
#include "support/fixtures.h"
#include "support/table_model.h"

namespace otherwords {
namespace {

std::shared_ptr<LanguageModel> make_model(const std::string& name) {
  if (name == "named") {
    static ModelPool pool({});
    return {&pool.language_model(std::getenv("CONTRACT_MODEL"), {}), [](LanguageModel*) {}};
  }
  if (name != "table") return load_model(tiny_model_folder(name));
  return std::make_unique<TableModel>(TableModel::Table{.vocabulary = {"a", "b", "c", "<end>"},
                                                        .end_of_text = {3},
                                                        .usual_row = {0.1, 0.4, 0.4, 0.1},
                                                        .row_after = {{1, {0.7, 0.1, 0.15, 0.05}}}});
}

// An encoder-decoder reads a source first.
std::vector<TokenId> after_source(const LanguageModel& model, std::span<const TokenId> ids) {
  std::vector<TokenId> all;
  if (const auto& source = model.info().source) {
    all = {7, 8, 9};
    for (const auto* part : {&source->ids, &source->forced})
      all.insert(all.end(), part->begin(), part->end());
  }
  all.insert(all.end(), ids.begin(), ids.end());
  return all;
}

std::vector<Prefix> prefixes_for(const LanguageModel& model) {
  const auto* served = dynamic_cast<const RemoteModel*>(&model);
  std::vector<Prefix> prefixes;
  if (served == nullptr) {
    for (const Prefix& each : branching_prefixes(model.info(), 24))
      prefixes.emplace_back(after_source(model, each.ids()));
    return prefixes;
  }
  for (const char* text : {"The old ferry", "The old ferry leaves when the", "Tea 🫖 is best with"})
    prefixes.emplace_back(served->tokenizer().encode(text, TypedSpecials::as_text));
  return prefixes;
}

class LanguageModelContract : public testing::TestWithParam<std::string> {
 protected:
  void expect_same(const Distribution& got, const Distribution& wanted) const {
    if (tolerance == 0) return [&] { EXPECT_EQ(got, wanted); }();
    ASSERT_EQ(got.size(), wanted.size());
    const std::map<TokenId, double> by_id(got.begin(), got.end());
    double largest_gap = 0;
    for (const auto& [id, logprob] : wanted) {
      // The last of a server's list may change places with one that it leaves out.
      const double own = by_id.contains(id) ? by_id.at(id) : got.back().second;
      largest_gap = std::max(largest_gap, std::abs(own - logprob));
    }
    EXPECT_LE(largest_gap, tolerance);
  }

  // A server takes a second to write out a whole distribution.
  [[nodiscard]] std::vector<Distribution> listed(LanguageModel& source, std::span<const Prefix> asked) const {
    return whole_distributions(source, asked, server != nullptr ? 100 : std::numeric_limits<int>::max());
  }

  std::shared_ptr<LanguageModel> model = make_model(GetParam());
  const ServerFacts* server = model->info().reference.server.get();
  double tolerance = GetParam() == "named" ? std::strtod(std::getenv("CONTRACT_TOLERANCE"), nullptr) : 0;
  std::vector<Prefix> prefixes = prefixes_for(*model);
};

TEST_P(LanguageModelContract, GivesEachTokenOnceLikeliestFirstAndSumsToOne) {
  const auto distributions = whole_distributions(*model, prefixes);
  ASSERT_EQ(distributions.size(), prefixes.size());
  const int size = server != nullptr ? server->text.top_k : model->info().vocabulary_size;
  for (const Distribution& distribution : distributions) {
    double total = 0;
    std::set<TokenId> ids;
    for (const auto& [id, logprob] : distribution) {
      total += std::exp(logprob);
      ids.insert(id);
    }
    if (size == model->info().vocabulary_size) {
      EXPECT_NEAR(total, 1, 1e-6 + tolerance);
    } else {
      EXPECT_LT(total, 1);
    }
    EXPECT_EQ(ids.size(), size);
    EXPECT_TRUE(std::ranges::is_sorted(distribution, {},
                                       [](auto each) { return std::pair(-each.second, each.first); }));
  }
}

TEST_P(LanguageModelContract, AFewTopTokensAreTheStartOfAll) {
  const auto whole = listed(*model, prefixes);
  const auto few = model->next(prefixes, {.top_k = 3}, {});
  for (std::size_t i = 0; i < prefixes.size(); ++i) {
    Distribution start;
    for (const ScoredToken& each : few[i].top) start.emplace_back(each.token.id, each.logprob);
    expect_same(start, {whole[i].begin(), whole[i].begin() + 3});
  }
}

TEST_P(LanguageModelContract, HasTheSameValuesAloneAndInABatch) {
  const auto together = listed(*model, prefixes);
  for (std::size_t i = 0; i < prefixes.size(); ++i)
    expect_same(listed(*make_model(GetParam()), {&prefixes[i], 1}).front(), together[i]);
}

TEST_P(LanguageModelContract, AnswersARepeatedPrefixTwiceAndNoPrefixWithNothing) {
  const auto twice = listed(*model, std::vector{prefixes[0], prefixes[1], prefixes[0]});
  expect_same(twice.at(0), twice.at(2));
  EXPECT_TRUE(model->next({}, {}, {}).empty());
}

TEST_P(LanguageModelContract, ScoresALikelyTokenAsItPredictsIt) {
  const std::vector<ScoredToken> top = model->next({prefixes.data(), 1}, {.top_k = 3}, {}).at(0).top;
  const ScoredToken& third = top.at(2);
  const Prefix longer = prefixes[0].then(third.token.id);
  const Passage passage{{longer.ids().begin(), longer.ids().end()},
                        static_cast<int>(prefixes[0].ids().size())};
  const Prediction scored = model->score({&passage, 1}, {.top_k = 0}, {}).at(0).at(0);
  EXPECT_NEAR(scored.given->logprob, third.logprob, tolerance);
  EXPECT_EQ(scored.given->rank, 1 + std::ranges::count_if(top, [&](const ScoredToken& each) {
                                  return each.logprob > third.logprob;
                                }));
}

TEST_P(LanguageModelContract, SamplesWithTheProbabilitiesThatItPredicts) {
  const SampleSettings settings{.sampler = {.temperature = 0.7, .top_k = 3}, .length = 1};
  std::vector<SampleSet> sets{{.prefix = prefixes[0], .settings = settings, .stream = {1}, .count = 12}};
  sample_outputs(*model, sets, {}, [](auto) {});
  std::vector<ScoredToken> top = model->next({prefixes.data(), 1}, {.top_k = 4}, {}).at(0).top;
  if (top.at(3).logprob < top.at(2).logprob) top.pop_back();
  std::set<std::string> texts;
  ASSERT_EQ(sets[0].outputs.size(), 12);
  for (const Output& output : sets[0].outputs) {
    texts.insert(output.text + std::to_string(output.tokens->at(0).id));
    const auto own = std::ranges::find_if(top, [&](const ScoredToken& each) {
      return is_stand_in(each.token.id) ? each.token.bytes == output.text
                                        : each.token.id == output.tokens->at(0).id;
    });
    ASSERT_NE(own, top.end()) << output.text;
    EXPECT_NEAR(*output.logprob, own->logprob, tolerance);
  }
  if (server != nullptr) {
    EXPECT_GT(texts.size(), 1);
  }
}

TEST_P(LanguageModelContract, ScoresAgreeWithTheWholeDistribution) {
  if (server != nullptr && !server->text.scores) {
    const auto* served = dynamic_cast<RemoteModel*>(model.get());
    const Passage unlikely{
        {prefixes[0].ids().back(), served->tokenizer().encode("qzx", TypedSpecials::as_text).at(0)}};
    return expect_error(ErrorCode::unsupported, "cannot score",
                        [&] { std::ignore = model->score({&unlikely, 1}, {}, {}); });
  }
  const auto odd = std::make_shared<TokenSet>(model->info().vocabulary_size);
  for (std::size_t id = 1; id < odd->size(); id += 2) (*odd)[id] = 1;
  const std::vector<TokenId> ids = after_source(*model, std::array{1, 0, 2, 1, 1, 3, 2});
  const std::size_t first = ids.size() - 5;
  const auto scored = model
                          ->score(std::vector<Passage>{{ids, static_cast<int>(first)}},
                                  {.top_k = 1, .spread = true, .mass_of = {odd}}, {})
                          .at(0);
  ASSERT_EQ(scored.size(), 5);
  for (std::size_t i = 0; i < scored.size(); ++i) {
    const Distribution all =
        whole_distributions(*model, std::vector{Prefix({ids.begin(), ids.begin() + i + first})})[0];
    const double own = std::ranges::find(all, ids[i + first], &Distribution::value_type::first)->second;
    double entropy = 0;
    double variance = 0;
    double mass = 0;
    for (const auto& [id, logprob] : all) entropy -= std::exp(logprob) * logprob;
    for (const auto& [id, logprob] : all) variance += std::exp(logprob) * std::pow(logprob + entropy, 2);
    for (const auto& [id, logprob] : all) mass += id % 2 * std::exp(logprob);
    const auto likelier_than = [&](double logprob) {
      return std::ranges::count_if(all, [&](auto each) { return each.second > logprob; });
    };
    const GivenToken& given = scored[i].given.value();
    EXPECT_NEAR(given.logprob, own, tolerance);
    EXPECT_NE(given.rank.has_value(), given.rank_above.has_value());
    EXPECT_LE(given.rank ? *given.rank - 1 : *given.rank_above, likelier_than(own - tolerance));
    if (given.rank) {
      EXPECT_GE(*given.rank - 1, likelier_than(own + tolerance));
    }
    if (!model->info().has_whole_distribution) {
      EXPECT_TRUE(!scored[i].spread && scored[i].masses.empty());
      continue;
    }
    EXPECT_TRUE(given.rank);
    EXPECT_NEAR(scored[i].spread->entropy_bits, entropy / std::log(2), 1e-5 + tolerance);
    EXPECT_NEAR(scored[i].spread->deviation_bits, std::sqrt(variance) / std::log(2), 1e-5 + tolerance);
    EXPECT_NEAR(scored[i].masses.at(0), mass, 1e-6 + tolerance);
  }
}

TEST_P(LanguageModelContract, DrawsEachTokenOnItsShareOfTheUnitInterval) {
  if (!model->info().has_whole_distribution) GTEST_SKIP() << "A server has its own random numbers.";
  const std::vector<Distribution> distributions = whole_distributions(*model, prefixes);
  std::vector<Draw> draws;
  draws.reserve(prefixes.size());
  for (const Prefix& prefix : prefixes)
    draws.push_back({prefix, {}, static_cast<double>(draws.size()) / 23.0001});
  const std::vector<DrawnToken> drawn = std::get<DrawsTokens*>(model->generator())->draw(draws, {});
  for (std::size_t i = 0; i < draws.size(); ++i) {
    EXPECT_THAT(distributions[i], testing::Contains(testing::Pair(
                                      drawn[i].token.id, testing::DoubleNear(drawn[i].logprob, tolerance))));
    double below = 0;
    for (const auto& [id, logprob] : distributions[i])
      below += id < drawn[i].token.id ? std::exp(logprob) : 0;
    EXPECT_GE(draws[i].uniform, below - 1e-6 - tolerance);
    EXPECT_LE(draws[i].uniform, below + std::exp(drawn[i].logprob) + 1e-6 + tolerance);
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
  const auto fresh = make_model(GetParam());
  const auto wanted = listed(*fresh, prefixes_for(*fresh));
  const auto got = listed(*model, prefixes);
  for (std::size_t i = 0; i < prefixes.size(); ++i) expect_same(got.at(i), wanted.at(i));
}

INSTANTIATE_TEST_SUITE_P(Table, LanguageModelContract, testing::Values("table"), as_test_name);
INSTANTIATE_TEST_SUITE_P(
    Named, LanguageModelContract,
    testing::ValuesIn(std::vector<std::string>(std::getenv("CONTRACT_MODEL") != nullptr ? 1 : 0, "named")),
    as_test_name);
INSTANTIATE_TEST_SUITE_P(Engine, LanguageModelContract, testing::ValuesIn(tiny_decoders()), as_test_name);

}  // namespace
}  // namespace otherwords

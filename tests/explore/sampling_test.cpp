#include "explore/sampling.h"

#include <cmath>
#include <map>
#include <set>

#include "support/fixtures.h"
#include "support/table_model.h"

namespace otherwords {
namespace {

using testing::ElementsAre;

TableModel six_letters() {
  return TableModel({.vocabulary = {"a", "b", "c", "d", "e", "f"},
                     .usual_row = {0.15, 0.4, 0.04, 0.25, 0.1, 0.06},
                     .row_after = {{1, {0.5, 0.1, 0.1, 0.1, 0.1, 0.1}}}});
}

SampleSet set_of(const SampleSettings& settings, int count, int repeat = 0,
                 const Prefix& prefix = Prefix({0})) {
  return {prefix, settings, random_stream(7, "table", prefix, settings.sampler, repeat), count};
}

std::vector<Output> sampled(LanguageModel& model, SampleSet set) {
  sample_outputs(model, {&set, 1}, {}, [](auto) {});
  return set.outputs;
}

std::vector<std::string> texts_of(const std::vector<Output>& outputs) {
  std::vector<std::string> texts;
  texts.reserve(outputs.size());
  for (const Output& output : outputs) texts.push_back(output.text);
  return texts;
}

// Against weights that need not sum to 1. A text that they lack must never occur.
void expect_chi_squared_fit(const std::vector<std::string>& texts,
                            const std::map<std::string, double>& weights) {
  // scipy.stats.chi2.ppf(0.999, degrees)
  const std::map<std::size_t, double> critical{
      {1, 10.828}, {2, 13.816}, {3, 16.266}, {5, 20.515}, {35, 66.619}};
  double total = 0;
  for (const auto& [text, weight] : weights) total += weight;
  double statistic = 0;
  std::ptrdiff_t seen = 0;
  for (const auto& [text, weight] : weights) {
    const double expected = weight / total * static_cast<double>(texts.size());
    seen += std::ranges::count(texts, text);
    statistic += std::pow(static_cast<double>(std::ranges::count(texts, text)) - expected, 2) / expected;
  }
  EXPECT_EQ(seen, std::ssize(texts));
  EXPECT_LT(statistic, critical.at(weights.size() - 1));
}

TEST(Sampling, EachSamplerDrawsFromTheDistributionThatItClaims) {
  const std::vector<std::pair<SamplerSettings, std::map<std::string, double>>> cases{
      {{}, {{"b", 40}, {"d", 25}, {"a", 15}, {"e", 10}, {"f", 6}, {"c", 4}}},
      {{.temperature = 0.5}, {{"b", 1600}, {"d", 625}, {"a", 225}, {"e", 100}, {"f", 36}, {"c", 16}}},
      {{.temperature = 2},
       {{"b", std::sqrt(40)},
        {"d", 5},
        {"a", std::sqrt(15)},
        {"e", std::sqrt(10)},
        {"f", std::sqrt(6)},
        {"c", 2}}},
      {{.top_k = 3}, {{"b", 40}, {"d", 25}, {"a", 15}}},
      {{.top_p = 0.6}, {{"b", 40}, {"d", 25}}},
      {{.top_p = 0.7}, {{"b", 40}, {"d", 25}, {"a", 15}}},
      {{.min_p = 0.2}, {{"b", 40}, {"d", 25}, {"a", 15}, {"e", 10}}},
      // The first two hold 87.3% of the top four, but only 85.5% of all six.
      {{.temperature = 0.5, .top_k = 4, .top_p = 0.86}, {{"b", 1600}, {"d", 625}}},
      {{.temperature = 0.5, .min_p = 0.1}, {{"b", 1600}, {"d", 625}, {"a", 225}}}};
  TableModel model = six_letters();
  for (const auto& [sampler, weights] : cases) {
    SCOPED_TRACE(testing::PrintToString(weights));
    const std::vector<Output> outputs = sampled(model, set_of({sampler, 1}, 8000));
    expect_chi_squared_fit(texts_of(outputs), weights);
    double total = 0;
    for (const auto& [text, weight] : weights) total += weight;
    EXPECT_NEAR(*outputs[0].sampler_logprob, std::log(weights.at(outputs[0].text) / total), 1e-6);
    EXPECT_NEAR(*outputs[0].logprob, std::log(cases[0].second.at(outputs[0].text) / 100), 1e-9);
  }
}

TEST(Sampling, StepsAndDuplicateConditionsAreIndependent) {
  const std::vector<double> usual{0.15, 0.4, 0.04, 0.25, 0.1, 0.06};
  std::map<std::string, double> two_steps;
  std::map<std::string, double> two_conditions;
  for (char first = 0; first < 6; ++first) {
    for (char second = 0; second < 6; ++second) {
      const std::string text{static_cast<char>('a' + first), static_cast<char>('a' + second)};
      two_conditions[text] = usual[first] * usual[second];
      two_steps[text] = first == 1 ? usual[first] * (second == 0 ? 0.5 : 0.1) : two_conditions[text];
    }
  }
  TableModel model = six_letters();
  expect_chi_squared_fit(texts_of(sampled(model, set_of({{}, 2}, 8000))), two_steps);
  std::vector<std::string> pairs = texts_of(sampled(model, set_of({{}, 1}, 8000)));
  const std::vector<Output> duplicate = sampled(model, set_of({{}, 1}, 8000, 1));
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] += duplicate[i].text;
  expect_chi_squared_fit(pairs, two_conditions);
}

TEST(Sampling, TheNarrowestSettingsAllTakeTheLikeliestToken) {
  TableModel model = six_letters();
  for (const SamplerSettings& sampler : std::vector<SamplerSettings>{
           {.temperature = 0}, {.temperature = 1e-300}, {.top_k = 1}, {.top_p = 0}, {.min_p = 1}}) {
    EXPECT_THAT(texts_of(sampled(model, set_of({sampler, 4}, 20))), testing::Each("baba"));
  }
}

TEST(Sampling, TopKKeepsTokensThatTieWithTheLast) {
  TableModel model = six_letters();
  expect_chi_squared_fit(texts_of(sampled(model, set_of({{.top_k = 2}, 1}, 2000, 0, Prefix({1})))),
                         {{"a", 5}, {"b", 1}, {"c", 1}, {"d", 1}, {"e", 1}, {"f", 1}});
}

TEST(Sampling, AnOutputDependsNotOnTheCountNorOnOtherConditions) {
  const auto model = load_model(tiny_model_folder("gpt2"));
  const std::vector<std::string> few = texts_of(sampled(*model, set_of({{}, 12}, 5)));
  std::vector<SampleSet> sets{set_of({{.top_k = 5}, 30}, 70), set_of({{}, 12}, 120)};
  sample_outputs(*model, sets, {}, [](auto) {});
  EXPECT_EQ(texts_of({sets[1].outputs.begin(), sets[1].outputs.begin() + 5}), few);
}

TEST(Sampling, ComputesNoTokenTwiceEvenPastTheCachesUsualSize) {
  const auto model =
      load_model(tiny_model_folder("gpt2"), CacheLimits{.usual_tokens = 30, .most_tokens = 5000});
  std::set<std::vector<TokenId>> prefixes;
  for (const Output& output : sampled(*model, set_of({{.temperature = 0.5}, 10}, 40, 0, Prefix({1, 2, 3})))) {
    std::vector<TokenId> ids;
    for (const OutputToken& token : *output.tokens) {
      prefixes.insert(ids);
      ids.push_back(token.id);
    }
  }
  EXPECT_GT(prefixes.size(), 60);
  EXPECT_EQ(model->computed_tokens(), prefixes.size() + 2);
}

TableModel reciter(std::vector<std::string> tokens) {
  TableModel::Table table{.vocabulary = std::move(tokens)};
  const int size = static_cast<int>(table.vocabulary.size());
  table.end_of_text = {size - 1};
  for (TokenId id = 0; id + 1 < size; ++id) (table.row_after[id] = std::vector<double>(size))[id + 1] = 1;
  return TableModel(table);
}

std::vector<int> ends_of(const Output& output) {
  std::vector<int> ends;
  for (const OutputToken& token : *output.tokens) ends.push_back(token.end);
  return ends;
}

TEST(Sampling, SaysHowAnOutputEndedAndWhereEachTokenDoes) {
  TableModel model = reciter({"", "Tea ", "\xF0\x9F", "\xAB\x96 is", " hot.", "<end>"});
  const Output whole = sampled(model, set_of({{}, 5}, 1)).at(0);
  EXPECT_EQ(std::pair(whole.text, *whole.finish), std::pair(std::string("Tea 🫖 is hot."), Finish::eos));
  EXPECT_THAT(ends_of(whole), ElementsAre(4, 5, 8, 13, 13));

  const Output cut = sampled(model, set_of({{}, 2}, 1)).at(0);
  EXPECT_EQ(std::pair(cut.text, *cut.finish), std::pair(std::string("Tea \uFFFD"), Finish::length));

  const Output stopped = sampled(model, set_of({{}, 4, {"hot", "s h"}}, 1)).at(0);
  EXPECT_EQ(std::pair(stopped.text, *stopped.finish), std::pair(std::string("Tea 🫖 i"), Finish::stop));
  EXPECT_THAT(ends_of(stopped), ElementsAre(4, 5, 7, 7));
}

}  // namespace
}  // namespace otherwords

// Expected values are from SciPy 1.18 and scikit-learn, or worked by hand.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "samples/statistics/comparisons.h"
#include "samples/statistics/describe_outputs.h"
#include "samples/statistics/modes.h"
#include "study/inference.h"

namespace otherwords {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

TEST(Inference, WilsonIntervalsAreSciPys) {
  for (const auto& [hits, of, low, high] : std::vector<std::tuple<int, int, double, double>>{
           {18, 30, 0.4232036025332248, 0.7540937188319814},
           {0, 50, 0, 0.07134759913335872},
           {1, 1, 0.20654931437723745, 1},
           {7, 10000, 0.0003391263316879598, 0.0014443344412696888}}) {
    const Share share = share_of(std::vector<int>(hits), of);
    EXPECT_NEAR(share.low, low, 1e-12);
    EXPECT_NEAR(share.high, high, 1e-12);
  }
}

TEST(Inference, FishersTestIsSciPys) {
  for (const auto& [table, p] :
       std::vector<std::pair<TwoSamples, double>>{{{9, 50, 1, 50}, 0.01566048989604553},
                                                  {{3, 4, 10, 100}, 0.005815630106699991},
                                                  {{50, 50, 0, 50}, 1.9823306042836675e-29},
                                                  {{5, 10, 5, 10}, 1}}) {
    EXPECT_NEAR(exact_test({&table, 1}) / p, 1, 1e-9);
  }
  // In each stratum a has both hits one time in 6, and neither as often.
  EXPECT_NEAR(exact_test(std::vector<TwoSamples>{{2, 2, 0, 2}, {2, 2, 0, 2}}), 2.0 / 36, 1e-12);
}

TEST(Inference, AdjustsForManyTests) {
  const std::vector p_values{0.01, 0.04, 0.03, 0.005, 0.5};
  EXPECT_THAT(benjamini_hochberg(p_values), Pointwise(DoubleNear(1e-12), {0.025, 0.05, 0.05, 0.025, 0.5}));
  EXPECT_THAT(holm(p_values), Pointwise(DoubleNear(1e-12), {0.04, 0.09, 0.09, 0.025, 0.5}));
}

Matrix distances_on_a_line(const std::vector<float>& points) {
  Matrix distances{points.size(), points.size()};
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < points.size(); ++j) distances[i][j] = std::abs(points[i] - points[j]);
  }
  return distances;
}

const VectorBackend plain_backend{.dot_products = [](const Matrix& left, const Matrix& right) {
  Matrix products{left.rows, right.rows};
  for (std::size_t i = 0; i < left.rows; ++i) {
    for (std::size_t j = 0; j < right.rows; ++j)
      products[i][j] = std::inner_product(left[i].begin(), left[i].end(), right[j].begin(), 0.0F);
  }
  return products;
}};

TEST(PermutationTest, ApproachesSciPysExactTestOfTheEnergyDistance) {
  PermutationTest test(19'999, 1, plain_backend);
  const TestResult result =
      test.run(distances_on_a_line({0.1, 0.5, 0.7, 1.2, 0.3, 0.9, 1.4, 1.1, 0.6, 1.9, 1.6}), {{5, 6}}, {});
  EXPECT_NEAR(result.p_value, 0.05194805194805195, 0.005);  // Three standard errors.
  EXPECT_NEAR(test.smallest_p({{5, 6}}), 1.0 / 462, 1e-12);
  EXPECT_NEAR(test.smallest_p({{3, 3}}), 0.1, 1e-12);
  EXPECT_EQ(test.smallest_p({{50, 50}}), 1.0 / 20'000);
}

TEST(PermutationTest, CountsTiesAndPermutesWithinStrata) {
  PermutationTest test(9999, 1, plain_backend);
  EXPECT_EQ(test.run(distances_on_a_line({1, 1, 1, 1}), {{2, 2}}, {}).p_value, 1);
  const TestResult apart = test.run(distances_on_a_line({0, 1, 10, 11}), {{2, 2}}, {});
  EXPECT_NEAR(apart.p_value, 1.0 / 3, 0.015);
  EXPECT_NEAR(*apart.effect, 0.9, 1e-6);
  // Pooled, a would be mostly 0 and b mostly 9.
  EXPECT_EQ(test.run(distances_on_a_line({0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9}), {{5, 1}, {1, 5}}, {}).p_value,
            1);
}

TEST(Clusters, AreWardsAtTheBestSilhouette) {
  const Clusters clusters = find_clusters(distances_on_a_line({0, 0.2, 0.5, 3, 3.1, 3.7, 4.1, 9, 9.4, 1.6}));
  EXPECT_THAT(clusters.members, testing::UnorderedElementsAre(ElementsAre(0, 1, 2, 9),
                                                              ElementsAre(3, 4, 5, 6), ElementsAre(7, 8)));
  EXPECT_NEAR(*clusters.silhouette, 0.7600978713520791, 1e-6);
  EXPECT_EQ(find_clusters(distances_on_a_line({2, 2, 2, 2})).members.size(), 1);
}

Diversity diversity_of(const std::vector<std::string>& texts) {
  SampleCondition condition;
  for (const std::string& text : texts) condition.outputs.push_back({.text = text});
  Vocabulary vocabulary;
  return measure_diversity(condition.outputs, read_outputs({&condition, 1}, vocabulary).front());
}

TEST(Diversity, MatchesACaseWorkedByHand) {
  // Ten of these eleven have 20 bigrams. Two are distinct if `b` is left out, and otherwise four.
  std::vector<std::string> texts(10, "a");
  texts.emplace_back("b");
  const Diversity diversity = diversity_of(texts);
  const double score = (2 + (10 * 4)) / 11.0 / 20;
  EXPECT_NEAR(*diversity.score, score, 1e-12);
  // The jackknife's scores are 0.1 once and 0.2 ten times, so its standard error is 1/11.
  EXPECT_NEAR(*diversity.high, score + (1.959964 / 11), 1e-6);
  EXPECT_EQ(std::pair(*diversity.distinct_share, *diversity.chance_of_new), std::pair(2.0 / 11, 1.0 / 11));
}

}  // namespace
}  // namespace otherwords

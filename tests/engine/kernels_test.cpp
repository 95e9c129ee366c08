// Each kernel, on each instruction set, against the plainest code for the same mathematics in double.
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <numeric>
#include <random>

#include "engine/kernels/attention.h"
#include "engine/kernels/linear.h"
#include "engine/kernels/logits.h"
#include "engine/kernels/norm.h"
#include "engine/kernels/parallel.h"

namespace otherwords {
namespace {

class Kernels : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  float uniform() { return std::uniform_real_distribution<float>(-1, 1)(random); }

  std::vector<float> uniforms(std::size_t count) {
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return uniform(); });
    return values;
  }

  // Weights below 1 in size, in any stored type.
  Linear random_linear(ElementType type, int outputs, int inputs) {
    auto matrix = std::make_shared<PackedMatrix>(type, outputs, inputs);
    for (int output = 0; output < outputs; ++output) {
      for (int input = 0; input < inputs; ++input) {
        const std::size_t at = matrix->index(output, input);
        if (type == ElementType::float32) matrix->data<float>()[at] = uniform();
        if (type == ElementType::float16) matrix->data<std::uint16_t>()[at] = random() & 0xBBFFU;
        if (type == ElementType::bfloat16) matrix->data<std::uint16_t>()[at] = (random() & 0x81FFU) | 0x3C00U;
      }
    }
    Linear linear{.weights = matrix};
    for (int i = 0; i < matrix->panels() * panel_width; ++i) linear.bias.push_back(uniform());
    return linear;
  }

  std::mt19937 random{11};
  RowBuffer input_rows;
  RowBuffer output_rows;
  RowBuffer single;
};

TEST_P(Kernels, LinearMatchesPlainSumsAndARowHasTheSameBitsAlone) {
  for (const ElementType type : {ElementType::float32, ElementType::float16, ElementType::bfloat16}) {
    for (const auto& [count, width, depth] :
         {std::tuple(1, 1, 1), {7, 17, 5}, {13, 50, 600}, {101, 33, 257}, {200, 150, 3}}) {
      const Linear linear = random_linear(type, width, depth);
      const Rows input = input_rows.rows(count, depth);
      const Rows output = output_rows.rows(count, width);
      for (int row = 0; row < count; ++row) std::ranges::generate(input[row], [&] { return uniform(); });
      apply_linear(linear, input, output);
      for (int column = 0; column < width; ++column) {
        std::vector<float> weights(depth);
        linear.weights->add_row_to(column, weights);
        for (int row = 0; row < count; ++row) {
          double sum = linear.bias[column];
          for (int k = 0; k < depth; ++k) sum += double{weights[k]} * input[row][k];
          ASSERT_NEAR(output[row][column], sum, 2e-5);
        }
      }
      const Rows alone = single.rows(1, width);
      apply_linear(linear, {input[count - 1].data(), 1, depth}, alone);
      EXPECT_TRUE(std::ranges::equal(alone[0], output[count - 1]));
    }
  }
}

TEST_P(Kernels, ActivationsMatchTheirDefinitions) {
  const std::vector<std::pair<Activation, double (*)(double)>> definitions{
      {Activation::gelu, [](double x) { return x * (1 + std::erf(x / std::numbers::sqrt2)) / 2; }},
      {Activation::gelu_tanh,
       [](double x) {
         return x * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x))) / 2;
       }},
      {Activation::relu, [](double x) { return std::max(x, 0.0); }},
      {Activation::silu, [](double x) { return x / (1 + std::exp(-x)); }},
      {Activation::tanh, [](double x) { return std::tanh(x); }}};
  Linear identity = random_linear(ElementType::float32, 1, 1);
  identity.weights->data<float>()[0] = 1;
  identity.bias.clear();
  const Rows input = input_rows.rows(801, 1);
  const Rows output = output_rows.rows(801, 1);
  for (int row = 0; row < input.count; ++row)
    input[row][0] = std::sinh((row - 400) / 50.0F);  // To about 1,500.
  for (const auto& [activation, definition] : definitions) {
    apply_linear(identity, input, output, {.activation = activation});
    for (int row = 0; row < input.count; ++row) {
      const double x = input[row][0];
      ASSERT_NEAR(output[row][0], definition(x), 4e-7 * std::max(1.0, std::abs(x)))
          << static_cast<int>(activation);
    }
  }
}

std::vector<double> plain_attention(const AttentionHead& head, const AttentionQuery& query) {
  std::vector<double> mixed(head.width);
  double total = 0;
  for (int position = 0; position < std::ssize(query.slots); ++position) {
    const int distance = query.position - position;
    if (head.window > 0 && distance >= head.window) continue;
    const float* slot = query.slots[position];
    const double score =
        std::inner_product(query.query, query.query + head.width, slot + head.key_offset, 0.0);
    const double weight = std::exp((score * head.scale) - (double{query.distance_penalty} * distance));
    total += weight;
    for (int i = 0; i < head.width; ++i) mixed[i] += weight * slot[head.value_offset + i];
  }
  for (double& each : mixed) each /= total;
  return mixed;
}

TEST_P(Kernels, AttentionMatchesItsDefinitionAndAQueryHasTheSameBitsAlone) {
  for (const auto& [width, window, penalty] :
       {std::tuple(64, 0, 0.0F), {5, 0, 0.1F}, {80, 70, 0.0F}, {144, 3, 0.5F}}) {
    const int padded = divide_up(width, panel_width) * panel_width;
    const AttentionHead head{.width = width, .value_offset = padded, .scale = 0.4F, .window = window};
    // Two texts of 110 tokens that part after 75, and 24 queries that end at various places in each.
    std::vector<std::vector<float>> memory;
    std::array<std::vector<const float*>, 2> texts;
    for (int i = 0; i < 145; ++i) {
      std::vector<float>& slot = memory.emplace_back(2 * padded);
      std::ranges::copy(uniforms(width), slot.begin());
      std::ranges::copy(uniforms(width), slot.begin() + padded);
      if (i < 110) texts[0].push_back(slot.data());
      if (i < 75 || i >= 110) texts[1].push_back(slot.data());
    }
    std::vector<AttentionQuery> queries;
    for (int i = 0; i < most_attention_queries; ++i) {
      const int position = i < 8 ? i * i : 109 - (i % 20);
      const float* query = memory.emplace_back(uniforms(width)).data();
      queries.push_back({query, memory.emplace_back(width).data(),
                         std::span(texts[i / 4 % 2]).first(position + 1), position, penalty});
    }
    attend(head, queries);
    for (AttentionQuery query : queries) {
      const std::vector<float> together(query.output, query.output + width);
      ASSERT_THAT(together, testing::Pointwise(testing::DoubleNear(1e-6), plain_attention(head, query)));
      std::vector<float> alone(width);
      query.output = alone.data();
      attend(head, {&query, 1});
      ASSERT_EQ(alone, together);
    }
  }
}

TEST_P(Kernels, NormsMatchTheirDefinitions) {
  for (const NormKind kind : {NormKind::layer, NormKind::root_mean_square}) {
    for (const int width : {3, 16, 777}) {
      const Norm norm{.kind = kind, .epsilon = 1e-3F, .scale = uniforms(width), .shift = uniforms(width)};
      std::vector<float> input = uniforms(width);
      for (float& value : input) value += 0.5F;
      const double mean =
          kind == NormKind::layer ? std::accumulate(input.begin(), input.end(), 0.0) / width : 0;
      double variance = 0;
      for (const float value : input) variance += (value - mean) * (value - mean) / width;
      std::vector<float> output(width);
      normalize(norm, input, output);
      for (int i = 0; i < width; ++i) {
        ASSERT_NEAR(output[i],
                    ((input[i] - mean) / std::sqrt(variance + norm.epsilon) * norm.scale[i]) + norm.shift[i],
                    2e-6);
      }
    }
  }
}

TEST_P(Kernels, ADistributionsWeightsMomentsMassAndRanksMatchPlainSums) {
  std::vector<float> logits = uniforms(5'003);
  for (float& logit : logits) logit = (logit - 1) * 29;
  logits[7] = 0;
  const std::vector<float> shares = uniforms(logits.size());
  std::vector<float> weights;
  const Softmax row = softmax(logits, 1, weights);
  double total = 0;
  for (const double logit : logits) total += std::exp(logit);
  LogprobMoments moments;
  double mass = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    ASSERT_NEAR(weights[i] / std::exp(double{logits[i]}), 1, 2e-7) << logits[i];
    const double logprob = logits[i] - std::log(total);
    moments.mean += std::exp(logprob) * logprob;
    moments.mean_square += std::exp(logprob) * logprob * logprob;
    mass += std::exp(logprob) * shares[i];
  }
  EXPECT_NEAR(logprob_moments(row).mean, moments.mean, 1e-6);
  EXPECT_NEAR(logprob_moments(row).mean_square, moments.mean_square, 1e-5);
  EXPECT_NEAR(weighted_mass(row, shares), mass, 1e-7);
  EXPECT_EQ(count_above(logits, logits[0]),
            std::ranges::count_if(logits, [&](float each) { return each > logits[0]; }));
}

TEST_P(Kernels, LogSumExpIsAccurateOverALargeVocabularyAndReportsNaN) {
  std::vector<float> logits(50'257);
  std::ranges::generate(logits, [&] { return (12 * uniform()) - 120; });
  logits.back() = -100;
  double total = 0;
  for (const float logit : logits) total += std::exp(logit + 100.0);
  std::vector<float> weights;
  EXPECT_NEAR(softmax(logits, 1, weights).normalizer(), std::log(total) - 100, 1e-6);
  logits[5] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_FALSE(std::isfinite(softmax(logits, 1, weights).normalizer()));
}

TEST_P(Kernels, HighestLogitsBreaksTiesByIdAndSkipsTheImpossible) {
  std::vector<float> logits(37, -std::numeric_limits<float>::infinity());
  logits[36] = logits[20] = logits[3] = 1;
  logits[30] = 2;
  EXPECT_THAT(highest_logits(logits, 3), testing::ElementsAre(30, 3, 20));
  EXPECT_THAT(highest_logits(logits, 9), testing::ElementsAre(30, 3, 20, 36));
  EXPECT_TRUE(highest_logits(logits, 0).empty());
}

INSTANTIATE_TEST_SUITE_P(Target, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& test) { return hwy::TargetName(test.param); });

TEST(Widen, ReadsSixteenBitValuesExactly) {
  const auto value = [](ElementType type, std::uint16_t bits) {
    return widen(type, reinterpret_cast<const std::byte*>(&bits));
  };
  EXPECT_EQ(value(ElementType::float16, 0xC100), -2.5F);
  EXPECT_EQ(value(ElementType::float16, 0x0001), 0x1p-24F);
  EXPECT_EQ(value(ElementType::float16, 0x7BFF), 65504.0F);
  EXPECT_TRUE(std::isinf(value(ElementType::float16, 0x7C00)));
  EXPECT_EQ(value(ElementType::bfloat16, 0xC020), -2.5F);
}

TEST(ParallelFor, RunsEachTaskOnceAndPassesOnAnException) {
  set_thread_count(3);
  for (const auto run : {parallel_for, parallel_in_order}) {
    for (int count = 0; count < 200; ++count) {
      std::vector<std::atomic<int>> runs(count);
      run(count, [&](int task) { ++runs[task]; });
      ASSERT_EQ(std::ranges::count_if(runs, [](const auto& each) { return each == 1; }), count);
    }
    EXPECT_THROW(run(8, [](int task) { std::ignore = std::vector<int>(5).at(task); }), std::out_of_range);
    EXPECT_NO_THROW(run(8, [](int) {}));
  }
}

}  // namespace
}  // namespace otherwords

#include "engine/kernels/attention.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/attention.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {
namespace {

// Every scratch array below is [index][lane], with one query in each lane.

constexpr std::size_t unrolled = 8;
constexpr float minus_infinity = -std::numeric_limits<float>::infinity();

// Slots are scattered, so the processor cannot guess which memory comes next.
HWY_INLINE void fetch(const float* from, std::ptrdiff_t width) {
  constexpr std::ptrdiff_t line_floats = 16;
  for (std::ptrdiff_t i = 0; i < width; i += line_floats) hwy::Prefetch(from + i);
}

// Fills `scores` up to a whole number of `unrolled` keys.
void score_keys(const AttentionHead& head, const float* queries, std::span<const AttentionKey> keys,
                float* scores) {
  for (std::size_t first = 0; first < keys.size(); first += unrolled) {
    std::array<const float*, unrolled> rows{};
    Vector sums[unrolled];
#pragma GCC unroll 8
    for (std::size_t j = 0; j < unrolled; ++j) {
      rows[j] = keys[std::min(first + j, keys.size() - 1)].slot + head.key_offset;
      sums[j] = all(0.0F);
      fetch(keys[std::min(first + unrolled + j, keys.size() - 1)].slot + head.key_offset, head.width);
    }
    for (std::ptrdiff_t i = 0; i < head.width; ++i) {
      const Vector query = load(queries + (i * lanes));
#pragma GCC unroll 8
      for (std::size_t j = 0; j < unrolled; ++j) sums[j] = hn::MulAdd(query, all(rows[j][i]), sums[j]);
    }
#pragma GCC unroll 8
    for (std::size_t j = 0; j < unrolled; ++j) store(sums[j], scores + ((first + j) * lanes));
  }
}

// Turns scores into unnormalised weights, and returns their sums.
Vector weigh_keys(const AttentionHead& head, std::span<const AttentionQuery> queries,
                  std::span<const AttentionKey> keys, float* scores) {
  std::array<float, lanes> positions{};
  std::array<float, lanes> penalties{};
  std::array<std::uint32_t, lanes> bits{};
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::size_t query = std::min(lane, queries.size() - 1);  // Spare lanes repeat the last query.
    positions[lane] = static_cast<float>(queries[query].position);
    penalties[lane] = queries[query].distance_penalty;
    bits[lane] = 1U << query;
  }
  const hn::RebindToUnsigned<Floats> integers;
  const Vector window = all(head.window > 0 ? static_cast<float>(head.window) : -minus_infinity);

  Vector highest = all(minus_infinity);
  for (std::size_t j = 0; j < keys.size(); ++j) {
    const Vector distance = hn::Sub(load(positions.data()), all(static_cast<float>(keys[j].position)));
    const auto seen = hn::TestBit(hn::Set(integers, keys[j].seen_by), hn::LoadU(integers, bits.data()));
    Vector score = hn::Mul(load(scores + (j * lanes)), all(head.scale));
    score = hn::NegMulAdd(load(penalties.data()), distance, score);
    score = hn::IfThenElse(hn::And(hn::RebindMask(floats, seen), hn::Lt(distance, window)), score,
                           all(minus_infinity));
    store(score, scores + (j * lanes));
    highest = hn::Max(highest, score);
  }

  Vector total = all(0.0F);
  for (std::size_t j = 0; j < keys.size(); ++j) {
    const Vector weight = exponential(hn::Sub(load(scores + (j * lanes)), highest));
    store(weight, scores + (j * lanes));
    total = hn::Add(total, weight);
  }
  return total;
}

template <std::size_t Count>
void mix_columns(std::span<const AttentionKey> keys, std::ptrdiff_t offset, const float* weights,
                 float* mixed) {
  Vector sums[Count];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) sums[i] = load(mixed + (i * lanes));
  for (std::size_t j = 0; j < keys.size(); ++j) {
    const Vector weight = load(weights + (j * lanes));
    const float* value = keys[j].slot + offset;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count; ++i) sums[i] = hn::MulAdd(weight, all(value[i]), sums[i]);
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) store(sums[i], mixed + (i * lanes));
}

void mix_values(const AttentionHead& head, std::span<const AttentionKey> keys, const float* weights,
                float* mixed) {
  constexpr std::size_t block_keys = 32;  // Their values stay in the first-level cache.
  for (std::size_t first = 0; first < keys.size(); first += block_keys) {
    const auto block = keys.subspan(first, std::min(block_keys, keys.size() - first));
    const float* block_weights = weights + (first * lanes);
    auto coming = keys.subspan(first + block.size());
    const std::size_t fetched_per_pass = divide_up(block_keys * unrolled, head.width);
    std::ptrdiff_t i = 0;
    for (; i + std::ptrdiff_t{unrolled} <= head.width; i += unrolled) {
      for (std::size_t j = 0; j < fetched_per_pass && !coming.empty(); ++j, coming = coming.subspan(1)) {
        fetch(coming.front().slot + head.value_offset, head.width);
      }
      mix_columns<unrolled>(block, head.value_offset + i, block_weights, mixed + (i * lanes));
    }
    for (; i < head.width; ++i)
      mix_columns<1>(block, head.value_offset + i, block_weights, mixed + (i * lanes));
  }
}

void attend_tile(const AttentionHead& head, std::span<const AttentionQuery> queries,
                 std::span<const AttentionKey> keys) {
  const std::size_t width = head.width;
  thread_local RowBuffer scratch;
  // Rounded up, so that a growing text does not allocate at every token.
  const int vectors = divide_up(static_cast<int>((2 * width) + keys.size() + unrolled), 1024) * 1024;
  float* const transposed = scratch.rows(1, vectors * lanes).data;
  float* const mixed = transposed + (width * lanes);
  float* const scores = mixed + (width * lanes);

  std::fill(transposed, scores, 0.0F);
  for (std::size_t lane = 0; lane < queries.size(); ++lane) {
    for (std::size_t i = 0; i < width; ++i) transposed[(i * lanes) + lane] = queries[lane].query[i];
  }
  score_keys(head, transposed, keys, scores);
  const Vector total = weigh_keys(head, queries, keys, scores);
  mix_values(head, keys, scores, mixed);
  for (std::size_t i = 0; i < width; ++i)
    store(hn::Div(load(mixed + (i * lanes)), total), mixed + (i * lanes));
  for (std::size_t lane = 0; lane < queries.size(); ++lane) {
    for (std::size_t i = 0; i < width; ++i) queries[lane].output[i] = mixed[(i * lanes) + lane];
  }
}

int lane_count() { return lanes; }

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {

HWY_EXPORT(attend_tile);
HWY_EXPORT(lane_count);

int attention_tile_size() { return HWY_DYNAMIC_DISPATCH(lane_count)(); }

void attend(const AttentionHead& head, std::span<const AttentionQuery> queries,
            std::span<const AttentionKey> keys) {
  HWY_DYNAMIC_DISPATCH(attend_tile)(head, queries, keys);
}

}  // namespace otherwords
#endif

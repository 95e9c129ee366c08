#include "engine/kernels/attention.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/attention.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {
namespace {

// As many queries as leave their sums in registers.
constexpr int team_size = lanes == 16 ? 6 : 3;
static_assert(attention_team_multiple % team_size == 0);
constexpr int unrolled = 4;
// Their keys or values stay in the first-level cache while every query passes over them.
constexpr int block_positions = 32;

// One query's part of the scratch memory.
struct Work {
  const float* const* slots;
  int first;  // The positions that it sees.
  int end;
  float* vector;  // The padded query, and later the mix of values.
  float* scores;  // By position, with room to write past the end.
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void store_totals(Vector a, Vector b, Vector c, Vector d, float* to) {
  for (const Vector total : {a, b, c, d}) *to++ = hn::GetLane(total);
}
#else
// In each block of 128 bits, half as many lanes of `a` and of `b`, by turns.
template <typename Lane>
HWY_INLINE Vector fold(Vector a, Vector b) {
  const hn::Repartition<Lane, Floats> tag;
  const auto first = hn::BitCast(tag, a);
  const auto second = hn::BitCast(tag, b);
  return hn::Add(hn::BitCast(floats, hn::InterleaveLower(tag, first, second)),
                 hn::BitCast(floats, hn::InterleaveUpper(tag, first, second)));
}

template <typename Tag>
HWY_INLINE void store_sum_of_blocks(Tag tag, hn::Vec<Tag> blocks, float* to) {
  if constexpr (hn::MaxLanes(Tag()) > 4) {
    const hn::Half<Tag> half;
    store_sum_of_blocks(half, hn::Add(hn::LowerHalf(half, blocks), hn::UpperHalf(half, blocks)), to);
  } else {
    hn::StoreU(blocks, tag, to);
  }
}

// Adds the lanes of each of four vectors, all in the same order.
HWY_INLINE void store_totals(Vector a, Vector b, Vector c, Vector d, float* to) {
  store_sum_of_blocks(floats, fold<std::uint64_t>(fold<float>(a, b), fold<float>(c, d)), to);
}
#endif

template <int Size>
void score_keys(const Work* team, int first, int end, std::ptrdiff_t offset, std::ptrdiff_t width) {
  for (int position = first; position < end; position += unrolled) {
    const float* keys[unrolled];
#pragma GCC unroll 4
    for (int j = 0; j < unrolled; ++j) keys[j] = team->slots[std::min(position + j, end - 1)] + offset;
    Vector sums[Size * unrolled];
#pragma GCC unroll 24
    for (Vector& sum : sums) sum = all(0.0F);
    for (std::ptrdiff_t i = 0; i < width; i += lanes) {
      Vector queries[Size];
#pragma GCC unroll 6
      for (int q = 0; q < Size; ++q) queries[q] = load(team[q].vector + i);
#pragma GCC unroll 4
      for (int j = 0; j < unrolled; ++j) {
        const Vector key = load(keys[j] + i);
#pragma GCC unroll 6
        for (int q = 0; q < Size; ++q)
          sums[(q * unrolled) + j] = hn::MulAdd(queries[q], key, sums[(q * unrolled) + j]);
      }
    }
#pragma GCC unroll 6
    for (int q = 0; q < Size; ++q) {
      const Vector* own = &sums[q * unrolled];
      store_totals(own[0], own[1], own[2], own[3], team[q].scores + position);
    }
  }
}

// Turns scores into unnormalised weights, and returns their sum.
float weigh_keys(const AttentionHead& head, const AttentionQuery& query, const Work& work) {
  if (head.score_cap > 0) {
    for (float* at = work.scores + work.first; at < work.scores + work.end; at += lanes)
      store(hn::Tanh(floats, hn::Mul(load(at), all(head.scale / head.score_cap))), at);
  }
  std::fill_n(work.scores + work.end, lanes, -std::numeric_limits<float>::infinity());
  const Vector scale = all(head.score_cap > 0 ? head.score_cap : head.scale);
  const Vector penalty = all(query.distance_penalty);
  Vector distance = hn::Sub(all(static_cast<float>(query.position - work.first)), hn::Iota(floats, 0));
  Vector highest = all(-std::numeric_limits<float>::infinity());
  float* const end = work.scores + work.end;
  for (float* at = work.scores + work.first; at < end; at += lanes) {
    const Vector score = hn::NegMulAdd(penalty, distance, hn::Mul(load(at), scale));
    store(score, at);
    highest = hn::Max(highest, score);
    distance = hn::Sub(distance, all(lanes));
  }
  highest = hn::MaxOfLanes(floats, highest);
  Vector total = all(0.0F);
  for (float* at = work.scores + work.first; at < end; at += lanes) {
    const Vector weight = exponential(hn::Sub(load(at), highest));
    store(weight, at);
    total = hn::Add(total, weight);
  }
  return sum_of_lanes(total);
}

template <int Size, int Vectors>
HWY_INLINE void mix_columns(const Work* team, int first, int end, std::ptrdiff_t offset,
                            std::ptrdiff_t column) {
  Vector sums[Size * Vectors];
#pragma GCC unroll 24
  for (int i = 0; i < Size * Vectors; ++i)
    sums[i] = load(team[i / Vectors].vector + column + (i % Vectors * lanes));
  for (int position = first; position < end; ++position) {
    const float* values = team->slots[position] + offset + column;
    Vector weights[Size];
#pragma GCC unroll 6
    for (int q = 0; q < Size; ++q) weights[q] = all(team[q].scores[position]);
#pragma GCC unroll 8
    for (int v = 0; v < Vectors; ++v) {
      const Vector value = load(values + (v * lanes));
#pragma GCC unroll 6
      for (int q = 0; q < Size; ++q)
        sums[(q * Vectors) + v] = hn::MulAdd(weights[q], value, sums[(q * Vectors) + v]);
    }
  }
#pragma GCC unroll 24
  for (int i = 0; i < Size * Vectors; ++i)
    store(sums[i], team[i / Vectors].vector + column + (i % Vectors * lanes));
}

template <int Size>
void mix_values(const Work* team, int first, int end, std::ptrdiff_t offset, std::ptrdiff_t width) {
  constexpr int vectors = Size == 1 && lanes < 16 ? 2 * unrolled : unrolled;
  constexpr std::ptrdiff_t columns = std::ptrdiff_t{vectors} * lanes;
  std::ptrdiff_t column = 0;
  for (; column + columns <= width; column += columns)
    mix_columns<Size, vectors>(team, first, end, offset, column);
  for (; column < width; column += lanes) mix_columns<Size, 1>(team, first, end, offset, column);
}

// Slots are scattered, so the processor cannot guess which memory comes next. Unless this is inlined, GCC
// finds that it has no effect and drops it.
HWY_INLINE void fetch(const float* from, std::ptrdiff_t width) {
  for (std::ptrdiff_t i = 0; i < width; i += panel_width) hwy::Prefetch(from + i);
}

using Step = void(const Work* team, int first, int end, std::ptrdiff_t offset, std::ptrdiff_t width);

// Takes every query through its positions in order, a block at a time.
void sweep(std::span<const Work> works, Step* alone, Step* together, std::ptrdiff_t offset,
           std::ptrdiff_t width) {
  const int longest = std::ranges::max(works, {}, &Work::end).end;
  for (int first = 0; first < longest; first += block_positions) {
    const int end = first + block_positions;
    for (std::size_t q = 0; q < works.size();) {
      const Work& work = works[q];
      const auto sees_the_block = [&](const Work& other) {
        return other.first <= first && other.end >= end && other.slots[end - 1] == work.slots[end - 1];
      };
      if (q + team_size <= works.size() && std::ranges::all_of(works.subspan(q, team_size), sees_the_block)) {
        // The teams share out the fetching of the next block.
        const int share = divide_up(block_positions * team_size, static_cast<int>(works.size()));
        const int from = end + (static_cast<int>(q) / team_size * share);
        for (int position = from; position < std::min(from + share, work.end); ++position)
          fetch(work.slots[position] + offset, width);
        together(&work, first, end, offset, width);
        q += team_size;
      } else {
        if (q + 1 < works.size()) {
          // What the next query does not share with this one.
          const Work& next = works[q + 1];
          for (int position = std::min({end, work.end, next.end}) - 1;
               position >= first && next.slots[position] != work.slots[position]; --position)
            fetch(next.slots[position] + offset, width);
        }
        alone(&work, std::max(first, work.first), std::min(end, work.end), offset, width);
        ++q;
      }
    }
  }
}

void attend_all(const AttentionHead& head, std::span<const AttentionQuery> queries) {
  const int width = divide_up(head.width, panel_width) * panel_width;
  const auto longest =
      std::ranges::max(queries, {}, [](const auto& each) { return each.slots.size(); }).slots.size();
  thread_local RowBuffer scratch;
  // Rounded up, so that a growing text does not allocate at every token.
  const Rows rows = scratch.rows(most_attention_queries,
                                 divide_up(width + static_cast<int>(longest) + panel_width, 256) * 256);
  std::array<Work, most_attention_queries> all_works;
  const std::span works(all_works.data(), queries.size());
  for (std::size_t q = 0; q < queries.size(); ++q) {
    const AttentionQuery& query = queries[q];
    float* const row = rows[static_cast<int>(q)].data();
    works[q] = {.slots = query.slots.data(),
                .first = head.window > 0 ? std::max(query.position + 1 - head.window, 0) : 0,
                .end = static_cast<int>(query.slots.size()),
                .vector = row,
                .scores = row + width};
    std::fill(std::copy_n(query.query, head.width, row), row + width, 0.0F);
  }
  sweep(works, score_keys<1>, score_keys<team_size>, head.key_offset, width);
  std::array<float, most_attention_queries> totals;
  for (std::size_t q = 0; q < queries.size(); ++q) {
    totals[q] = weigh_keys(head, queries[q], works[q]);
    std::fill_n(works[q].vector, width, 0.0F);
  }
  sweep(works, mix_values<1>, mix_values<team_size>, head.value_offset, width);
  for (std::size_t q = 0; q < queries.size(); ++q) {
    float* const mixed = works[q].vector;
    for (int i = 0; i < width; i += lanes) store(hn::Div(load(mixed + i), all(totals[q])), mixed + i);
    std::copy_n(mixed, head.width, queries[q].output);
  }
}

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {

HWY_EXPORT(attend_all);

void attend(const AttentionHead& head, std::span<const AttentionQuery> queries) {
  HWY_DYNAMIC_DISPATCH(attend_all)(head, queries);
}

}  // namespace otherwords
#endif

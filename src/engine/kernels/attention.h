#pragma once

#include <cstddef>
#include <span>

namespace otherwords {

struct AttentionQuery {
  const float* query = nullptr;
  float* output = nullptr;
  // Of the tokens that it sees, by position. Queries with one slot at a position have the same before it.
  std::span<const float* const> slots;
  int position = 0;
  float distance_penalty = 0;  // ALiBi's slope.
};

struct AttentionHead {
  int width = 0;
  // From a slot to this head's key and value. Zeros pad each to a multiple of `panel_width`.
  std::ptrdiff_t key_offset = 0;
  std::ptrdiff_t value_offset = 0;
  float scale = 1;
  int window = 0;       // A query sees only this many positions, its own included. 0 is no limit.
  float score_cap = 0;  // A scaled score x becomes cap × tanh(x / cap). 0 is no cap.
};

// Queries that see the same keys take them in teams. On every target, so many make whole teams.
inline constexpr int attention_team_multiple = 6;
inline constexpr int most_attention_queries = 8 * attention_team_multiple;

// Attention for queries of one key-value head. What several of them see, as beams see their prompt, is
// fetched once. A query's sums have an order that depends only on its own positions, so its result does not
// depend on the other queries.
void attend(const AttentionHead& head, std::span<const AttentionQuery> queries);

}  // namespace otherwords

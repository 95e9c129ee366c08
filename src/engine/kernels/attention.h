#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace otherwords {

// A token that some of a tile's queries attend to.
struct AttentionKey {
  const float* slot = nullptr;
  int position = 0;
  std::uint32_t seen_by = 0;  // One bit for each query of the tile.
};

struct AttentionQuery {
  const float* query = nullptr;
  float* output = nullptr;
  int position = 0;
  float distance_penalty = 0;  // ALiBi's slope.
};

struct AttentionHead {
  int width = 0;
  std::ptrdiff_t key_offset = 0;  // From a slot to this head's key and value.
  std::ptrdiff_t value_offset = 0;
  float scale = 1;
  int window = 0;  // A query sees only this many positions, its own included. 0 is no limit.
};

// The most queries that `attend` takes at once: one for each vector lane.
[[nodiscard]] int attention_tile_size();

// Attention for a tile of queries. A key that several of them see, as beams see their prompt, is read once.
//
// A query's sums run over its own keys in the order given, and a key that it does not see adds an exact
// zero. So with keys in order of position, its result does not depend on the rest of the tile.
void attend(const AttentionHead& head, std::span<const AttentionQuery> queries,
            std::span<const AttentionKey> keys);

}  // namespace otherwords

#pragma once

#include <span>
#include <vector>

#include "core/token.h"
#include "engine/kernels/attention.h"

namespace otherwords {

// A token in its place: what the transformer computes one row for.
struct Position {
  TokenId token = 0;
  int index = 0;
  float* slot = nullptr;  // In a KeyValueStore.
  const Position* previous = nullptr;
  // It attends to this position and all before it: itself in a decoder, its text's last in an encoder.
  const Position* last_visible = this;
};

// Consecutive queries of one key-value head, counted as row * group + member, and the keys that they see.
struct AttentionTile {
  int first_query = 0;
  int queries = 0;
  std::vector<AttentionKey> keys;  // In order of position, each once.
};

// `group` is how many query heads share a key-value head. The plan serves every layer and head.
[[nodiscard]] std::vector<AttentionTile> plan_attention(std::span<const Position* const> rows, int group);

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/token.h"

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

// For each row of a pass, the slots of the tokens that it sees. The plan serves every layer and head.
class AttentionPlan {
 public:
  explicit AttentionPlan(std::span<const Position* const> rows);

  // By position.
  [[nodiscard]] std::span<const float* const> slots_seen_by(int row) const {
    return std::span(slots_).subspan(places_[row].first, places_[row].count);
  }

 private:
  struct Place {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::vector<const float*> slots_;
  std::vector<Place> places_;
};

}  // namespace otherwords

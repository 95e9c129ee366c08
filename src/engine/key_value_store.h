#pragma once

#include <cstddef>
#include <vector>

#include "engine/architecture.h"
#include "engine/kernels/page_buffer.h"
#include "engine/kernels/rows.h"

namespace otherwords {

// Memory for attention's keys and values, one slot for each token.
//
// Sixteen slots are interleaved in a block, as [layer][head][key or value][slot][head width]. One head's
// keys for consecutive tokens are then adjacent, and yet any slot can serve any token.
class KeyValueStore {
 public:
  explicit KeyValueStore(const Architecture& model)
      : heads_(model.key_value_heads),
        head_width_(padded_head_width(model)),
        slot_bytes_(slot_bytes(model)) {}

  [[nodiscard]] static std::size_t slot_bytes(const Architecture& model) {
    return model.layers.size() * 2 * model.key_value_heads * padded_head_width(model) * sizeof(float);
  }

  // A new slot, which lasts until the store is cleared.
  [[nodiscard]] float* add_slot() {
    const std::size_t in_block = slots_ % block_slots;
    if (in_block == 0) blocks_.emplace_back(block_slots * slot_bytes_);
    ++slots_;
    return blocks_.back().as<float>() + (in_block * head_width_);
  }

  void clear() {
    blocks_.clear();
    slots_ = 0;
  }

  // From a slot, in floats.
  [[nodiscard]] std::ptrdiff_t key_offset(int layer, int head) const {
    return (layer * heads_ + head) * 2 * block_slots * head_width_;
  }
  [[nodiscard]] std::ptrdiff_t value_offset(int layer, int head) const {
    return key_offset(layer, head) + (block_slots * head_width_);
  }

 private:
  static constexpr std::ptrdiff_t block_slots = 16;

  static int padded_head_width(const Architecture& model) {
    return divide_up(model.head_width, panel_width) * panel_width;
  }

  std::ptrdiff_t heads_;
  std::ptrdiff_t head_width_;
  std::size_t slot_bytes_;
  std::size_t slots_ = 0;
  std::vector<PageBuffer> blocks_;
};

}  // namespace otherwords

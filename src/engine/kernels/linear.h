#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/kernels/activation.h"
#include "engine/kernels/packed_matrix.h"
#include "engine/kernels/rows.h"

namespace otherwords {

struct Linear {
  std::shared_ptr<const PackedMatrix> weights;  // Shared when tied to an embedding.
  std::vector<float> bias;                      // Empty, or padded to whole panels.
};

// What is done with each result while it is still in the cache.
struct Epilogue {
  enum class Write : std::uint8_t { assign, add, multiply };

  Activation activation = Activation::none;
  Write write = Write::assign;
};

// Writes activation(input x weights + bias) to `output`, in parallel. Each sum runs along the inputs in one
// fixed order, so a row has the same bits whatever the other rows and the thread count.
void apply_linear(const Linear& linear, const Rows& input, const Rows& output, const Epilogue& epilogue = {});

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/kernels/rows.h"
#include "hub/model_files.h"

namespace otherwords {

// How sentence-transformers makes one vector of a text's states.
struct Pooling {
  enum class Mode : std::uint8_t { mean, first_token, last_token, maximum };

  Mode mode = Mode::mean;
  bool unit_length = false;
  std::optional<int> most_tokens;  // Where sentence-transformers would truncate.
};

// Nothing if the model is not laid out for sentence-transformers. Refuses modules that are not implemented.
[[nodiscard]] std::optional<Pooling> read_pooling(ModelFiles& files);

[[nodiscard]] std::vector<float> pool(const Pooling& pooling, const Rows& states);

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace otherwords {

enum class NormKind : std::uint8_t { layer, root_mean_square };

struct Norm {
  NormKind kind = NormKind::layer;
  float epsilon = 0;
  std::vector<float> scale;
  std::vector<float> shift;  // Zeros where the model has none.
};

// `output` may be `input`.
void normalize(const Norm& norm, std::span<const float> input, std::span<float> output);

}  // namespace otherwords

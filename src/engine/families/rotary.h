#pragma once

#include <vector>

#include "engine/families/model_config.h"

namespace otherwords {

// `rope_scaling` as `transformers` 4 writes it, or `rope_parameters` as 5 does.
[[nodiscard]] ModelConfig rope_settings(const ModelConfig& config);

// The frequencies for turning the first `rotated_width` values of a head. `base` counts only if the
// settings have none.
[[nodiscard]] std::vector<float> rotary_frequencies(const ModelConfig& config, int rotated_width, double base,
                                                    int context_tokens);

}  // namespace otherwords

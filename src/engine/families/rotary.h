#pragma once

#include "engine/architecture.h"
#include "engine/families/model_config.h"

namespace otherwords {

// `rope_scaling` as `transformers` 4 writes it, or `rope_parameters` as 5 does.
[[nodiscard]] ModelConfig rope_settings(const ModelConfig& config);

// For turning the first `rotated_width` values of a head. `base` counts only if the settings have none.
[[nodiscard]] Rotary read_rotary(const ModelConfig& config, int rotated_width, double base,
                                 int context_tokens);
// The same from any settings.
[[nodiscard]] Rotary read_rotary(const ModelConfig& settings, int rotated_width, double base,
                                 int context_tokens, int trained_tokens);

// Phi-3's. It holds for `trained_tokens`; past those, `transformers` turns even the earlier tokens otherwise.
[[nodiscard]] Rotary read_short_longrope(const ModelConfig& settings, int rotated_width, double base,
                                         int context_tokens, int trained_tokens);

}  // namespace otherwords

#pragma once

#include "engine/architecture.h"
#include "engine/families/model_config.h"

namespace otherwords {

// Chooses the family by `model_type`. Refuses any other type, and options that are not implemented.
[[nodiscard]] Architecture read_architecture(const ModelConfig& config);

[[nodiscard]] Architecture read_gpt2(const ModelConfig& config);

}  // namespace otherwords

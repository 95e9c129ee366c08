#pragma once

#include <memory>

#include "engine/weights/tensor.h"

namespace otherwords {

// Reads the header, and checks every shape and offset in it. Throws DamagedWeights.
[[nodiscard]] TensorMap read_safetensors(const std::shared_ptr<const ByteSource>& source);

}  // namespace otherwords

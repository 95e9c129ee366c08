#pragma once

#include <memory>

#include "engine/weights/tensor.h"

namespace otherwords {

// Lists the tensors of a file from `torch.save`, and checks every shape, stride and offset. Nothing in the
// file is run. Throws DamagedWeights or UnsupportedWeights.
[[nodiscard]] TensorMap read_torch_archive(const std::shared_ptr<const ByteSource>& source);

}  // namespace otherwords

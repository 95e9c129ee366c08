#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "engine/weights/tensor.h"

namespace otherwords {

// A reader may refuse its input. But every tensor that it accepts must be readable, so an exception from
// reading one is left to end the program.
inline void read_everything(const std::function<TensorMap()>& list_tensors) {
  TensorMap tensors;
  try {
    tensors = list_tensors();
  } catch (const DamagedWeights&) {
    return;
  } catch (const UnsupportedWeights&) {
    return;
  }
  // A view that repeats elements can be of any size, so a large tensor is read at its ends.
  constexpr std::uint64_t most_bytes = 4096;
  for (const auto& [name, tensor] : tensors) {
    // A Tensor does not say how wide other types are. The safetensors reader cannot size them all either.
    const std::uint64_t size = tensor.type ? tensor_bytes(tensor.shape, element_bytes(*tensor.type))
                                           : tensor.source->size_bytes() - tensor.offset_bytes;
    std::vector<std::byte> bytes(std::min(size, most_bytes));
    tensor.source->read(tensor.offset_bytes, bytes);
    tensor.source->read(tensor.offset_bytes + size - bytes.size(), bytes);
    tensor.source->read(tensor.offset_bytes + (size / 3), std::span(bytes).first(bytes.size() / 2));
  }
}

}  // namespace otherwords

#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/weights/tensor.h"

namespace otherwords {

// The bytes that one or more of PyTorch's tensors are views of.
struct Storage {
  std::shared_ptr<const ByteSource> source;
  std::uint64_t offset_bytes = 0;
  std::uint64_t size_bytes = 0;
};

struct Storages {
  std::function<std::optional<Storage>(const std::string& key)> find;
  std::endian byte_order = std::endian::little;
};

// The tensors of a dict that `torch.save` pickled, each checked against its storage. Its other entries are
// passed over. Throws DamagedWeights or UnsupportedWeights.
[[nodiscard]] TensorMap read_state_dict(std::string_view pickle, const Storages& storages);

}  // namespace otherwords

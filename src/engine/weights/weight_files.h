#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/weights/tensor.h"
#include "hub/model_files.h"

namespace otherwords {

struct WeightFiles {
  std::vector<std::string> names;
  std::uint64_t size_bytes = 0;
};

// Which of a model's files hold its weights, as `transformers` would choose. Downloads none of them, only
// an index of shards.
[[nodiscard]] WeightFiles find_weight_files(ModelFiles& files);

// Downloads them if need be, and lists their tensors. Reading one later throws an Error that names its file.
[[nodiscard]] TensorMap open_weight_files(ModelFiles& files, const WeightFiles& weights);

// For a model that lacks its config or weights: throws the better explanation if it is an adapter or GGUF.
void refuse_other_formats(ModelFiles& files);

}  // namespace otherwords

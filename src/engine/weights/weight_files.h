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

// Which of a model's files hold its weights. Downloads none of them.
[[nodiscard]] WeightFiles find_weight_files(ModelFiles& files);

// Downloads them if need be, and lists their tensors.
[[nodiscard]] TensorMap open_weight_files(ModelFiles& files, const WeightFiles& weights);

}  // namespace otherwords

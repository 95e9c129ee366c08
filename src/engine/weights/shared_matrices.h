#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "engine/kernels/packed_matrix.h"

namespace otherwords {

// One model's packed weights, for as long as anything uses them. Threads that each load the model then hold
// them once.
class SharedMatrices {
 public:
  using Matrix = std::shared_ptr<const PackedMatrix>;

  [[nodiscard]] Matrix find_or_pack(const std::string& name, const std::function<Matrix()>& pack) {
    const std::scoped_lock lock(mutex_);
    Matrix matrix = matrices_[name].lock();
    if (!matrix) matrices_[name] = matrix = pack();
    return matrix;
  }

  [[nodiscard]] bool are_in_use() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(matrices_, [](const auto& entry) { return !entry.second.expired(); });
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const PackedMatrix>> matrices_;
};

}  // namespace otherwords

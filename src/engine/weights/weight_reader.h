#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "engine/kernels/packed_matrix.h"
#include "engine/weights/shared_matrices.h"
#include "engine/weights/tensor.h"

namespace otherwords {

enum class MatrixOrder : std::uint8_t { outputs_by_inputs, inputs_by_outputs };

// A stored tensor that makes up some or all of a matrix.
struct MatrixPart {
  std::string name;
  std::vector<int> outputs;  // For each of the tensor's outputs, its place in the matrix.
  int part = 0;              // Only one of so many equal parts of a tensor that is stored by outputs.
  int parts = 1;
};

// A tensor whose name ends in `usual` may be stored with `other` in its place.
struct Alias {
  std::string usual;
  std::string other;
};

[[nodiscard]] std::vector<int> consecutive_outputs(int first, int count);

// Reads tensors by name into the forms that the kernels use, refusing any of an unexpected shape or type.
class WeightReader {
 public:
  // Checkpoints put `optional_prefix` before most names or not, depending on the class that saved them.
  WeightReader(std::string model, TensorMap tensors, std::string optional_prefix, std::vector<Alias> aliases,
               std::uint64_t total_bytes, Monitor monitor,
               std::shared_ptr<SharedMatrices> shared = std::make_shared<SharedMatrices>());

  [[nodiscard]] bool has(const std::string& name) const;
  // Whether both exist and hold the same bytes.
  [[nodiscard]] bool are_equal(const std::string& first, const std::string& second) const;
  [[nodiscard]] std::vector<float> vector(const std::string& name, int size);
  [[nodiscard]] std::shared_ptr<const PackedMatrix> matrix(std::span<const MatrixPart> parts, int inputs,
                                                           MatrixOrder order);

 private:
  [[nodiscard]] SharedMatrices::Matrix pack_matrix(std::span<const MatrixPart> parts, int inputs,
                                                   MatrixOrder order);
  [[nodiscard]] const Tensor* find(const std::string& name) const;
  [[nodiscard]] const Tensor& require(const std::string& name, const std::vector<std::uint64_t>& shape) const;

  std::string model_;
  TensorMap tensors_;
  std::string optional_prefix_;
  std::vector<Alias> aliases_;
  Monitor monitor_;
  Progress progress_;
  std::shared_ptr<SharedMatrices> shared_;
};

}  // namespace otherwords

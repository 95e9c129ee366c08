#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/architecture.h"
#include "engine/kernels/linear.h"
#include "engine/kernels/norm.h"
#include "engine/weights/weight_reader.h"

namespace otherwords {

struct LinearPart {
  Module module;
  std::vector<int> outputs;  // For each of the module's outputs, its place in the whole layer.
};

// Reads the modules whose names start with one prefix.
class ModuleReader {
 public:
  ModuleReader(const Architecture& model, WeightReader& reader, std::string prefix = "",
               MatrixOrder order = MatrixOrder::outputs_by_inputs);

  [[nodiscard]] Norm norm(const Module& module, int width) const;
  [[nodiscard]] std::optional<Norm> optional_norm(const Module& module, int width) const;
  [[nodiscard]] Linear linear(const std::vector<LinearPart>& parts, int inputs) const;
  [[nodiscard]] Linear linear(const Module& module, int outputs, int inputs) const;
  void read_bias(const LinearPart& part, Linear& linear) const;
  // An embedding table; null for an empty name.
  [[nodiscard]] std::shared_ptr<const PackedMatrix> table(const std::string& name, int entries) const;

 private:
  const Architecture* model_;
  WeightReader* reader_;
  std::string prefix_;
  MatrixOrder order_;
};

}  // namespace otherwords

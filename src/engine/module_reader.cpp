#include "engine/module_reader.h"

#include <utility>

namespace otherwords {

ModuleReader::ModuleReader(const Architecture& model, WeightReader& reader, std::string prefix,
                           MatrixOrder order)
    : model_(&model), reader_(&reader), prefix_(std::move(prefix)), order_(order) {}

Norm ModuleReader::norm(const Module& module, int width) const {
  const std::string name = prefix_ + module.name;
  std::vector<float> scale = reader_->vector(name + ".weight", width);
  for (float& each : scale) each += model_->norm_offset;
  return {.kind = model_->norm,
          .epsilon = model_->norm_epsilon,
          .scale = std::move(scale),
          .shift = module.bias ? reader_->vector(name + ".bias", width) : std::vector<float>(width)};
}

std::optional<Norm> ModuleReader::optional_norm(const Module& module, int width) const {
  return module.name.empty() ? std::nullopt : std::optional(norm(module, width));
}

Linear ModuleReader::linear(const std::vector<LinearPart>& parts, int inputs) const {
  std::vector<MatrixPart> matrices;
  matrices.reserve(parts.size());
  for (const auto& [module, outputs] : parts)
    matrices.push_back({prefix_ + module.name + ".weight", outputs, module.part, module.parts});
  Linear linear{.weights = reader_->matrix(matrices, inputs, order_)};
  for (const LinearPart& part : parts) read_bias(part, linear);
  return linear;
}

Linear ModuleReader::linear(const Module& module, int outputs, int inputs) const {
  return linear({{module, consecutive_outputs(0, outputs)}}, inputs);
}

void ModuleReader::read_bias(const LinearPart& part, Linear& linear) const {
  if (!part.module.bias) return;
  linear.bias.resize(static_cast<std::size_t>(linear.weights->panels()) * panel_width);
  const auto bias =
      reader_->vector(prefix_ + part.module.name + ".bias", static_cast<int>(part.outputs.size()));
  for (std::size_t i = 0; i < bias.size(); ++i) linear.bias[part.outputs[i]] = bias[i];
}

std::shared_ptr<const PackedMatrix> ModuleReader::table(const std::string& name, int entries) const {
  return name.empty() ? nullptr : linear({.name = name, .bias = false}, entries, model_->width).weights;
}

}  // namespace otherwords

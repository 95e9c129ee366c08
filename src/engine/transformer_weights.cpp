#include "engine/transformer_weights.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace otherwords {
namespace {

struct LinearPart {
  Module module;
  std::vector<int> outputs;
};

// Reads the modules whose names start with one prefix.
class ModuleReader {
 public:
  ModuleReader(const Architecture& model, WeightReader& reader, std::string prefix, MatrixOrder order)
      : model_(&model), reader_(&reader), prefix_(std::move(prefix)), order_(order) {}

  [[nodiscard]] Norm norm(const Module& module, int width) const {
    const std::string name = prefix_ + module.name;
    return {.kind = model_->norm,
            .epsilon = model_->norm_epsilon,
            .scale = reader_->vector(name + ".weight", width),
            .shift = module.bias ? reader_->vector(name + ".bias", width) : std::vector<float>(width)};
  }

  [[nodiscard]] std::optional<Norm> optional_norm(const Module& module, int width) const {
    return module.name.empty() ? std::nullopt : std::optional(norm(module, width));
  }

  [[nodiscard]] Linear linear(const std::vector<LinearPart>& parts, int inputs) const {
    std::vector<MatrixPart> matrices;
    matrices.reserve(parts.size());
    for (const auto& [module, outputs] : parts)
      matrices.push_back({prefix_ + module.name + ".weight", outputs});
    Linear linear{.weights = reader_->matrix(matrices, inputs, order_)};
    for (const auto& [module, outputs] : parts) {
      if (!module.bias) continue;
      linear.bias.resize(static_cast<std::size_t>(linear.weights->panels()) * panel_width);
      const auto bias = reader_->vector(prefix_ + module.name + ".bias", static_cast<int>(outputs.size()));
      for (std::size_t i = 0; i < outputs.size(); ++i) linear.bias[outputs[i]] = bias[i];
    }
    return linear;
  }

  [[nodiscard]] Linear linear(const Module& module, int outputs, int inputs) const {
    return linear({{module, consecutive_outputs(0, outputs)}}, inputs);
  }

  [[nodiscard]] std::shared_ptr<const PackedMatrix> table(const std::string& name, int entries) const {
    return name.empty() ? nullptr : linear({.name = name, .bias = false}, entries, model_->width).weights;
  }

 private:
  const Architecture* model_;
  WeightReader* reader_;
  std::string prefix_;
  MatrixOrder order_;
};

std::vector<LinearPart> query_key_value_parts(const Architecture& model) {
  const std::vector<Module>& modules = model.names.query_key_value;
  const int queries = model.query_width();
  const int keys = model.key_width();
  if (modules.size() == 3) {
    return {{modules[0], consecutive_outputs(0, queries)},
            {modules[1], consecutive_outputs(queries, keys)},
            {modules[2], consecutive_outputs(queries + keys, keys)}};
  }
  std::vector<int> outputs = consecutive_outputs(0, queries + (2 * keys));
  if (model.fused_order == FusedOrder::by_head) {
    for (int& output : outputs) {
      const int run = output / model.head_width;
      output = (run % 3 * queries) + (run / 3 * model.head_width) + (output % model.head_width);
    }
  }
  return {{modules[0], outputs}};
}

LayerWeights read_layer(const Architecture& model, const ModuleReader& modules) {
  const TensorNames& names = model.names;
  LayerWeights layer{
      .attention_norm = modules.norm(names.attention_norm, model.width),
      .query_key_value = modules.linear(query_key_value_parts(model), model.width),
      .query_norm = modules.optional_norm(names.query_norm, model.head_width),
      .key_norm = modules.optional_norm(names.key_norm, model.head_width),
      .attention_output = modules.linear(names.attention_output, model.width, model.query_width()),
      .feed_forward_norm = modules.norm(names.feed_forward_norm, model.width),
      .up = modules.linear(names.up, model.feed_forward_width, model.width),
      .down = modules.linear(names.down, model.width, model.feed_forward_width),
  };
  if (!names.gate.name.empty())
    layer.gate = modules.linear(names.gate, model.feed_forward_width, model.width);
  return layer;
}

}  // namespace

TransformerWeights read_transformer_weights(const Architecture& model, WeightReader& reader) {
  const TensorNames& names = model.names;
  const ModuleReader modules(model, reader, "", MatrixOrder::outputs_by_inputs);
  TransformerWeights weights{
      .token_embedding = modules.table(names.token_embedding, model.vocabulary_size),
      .position_embedding = modules.table(names.position_embedding, model.context_tokens),
      .embedding_norm = modules.optional_norm(names.embedding_norm, model.width),
      .final_norm = modules.optional_norm(names.final_norm, model.width),
  };
  for (std::size_t layer = 0; layer < model.layers.size(); ++layer) {
    weights.layers.push_back(
        read_layer(model, {model, reader, fmt::format("{}{}.", names.layers, layer), model.layer_matrices}));
  }
  return weights;
}

Linear read_output_layer(const Architecture& model, const TransformerWeights& weights, WeightReader& reader) {
  if (model.output_is_tied) return {.weights = weights.token_embedding};
  return ModuleReader(model, reader, "", MatrixOrder::outputs_by_inputs)
      .linear(model.names.output, model.vocabulary_size, model.width);
}

}  // namespace otherwords

#include "engine/transformer_weights.h"

#include <fmt/format.h>

#include "engine/module_reader.h"

namespace otherwords {
namespace {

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
      .attention_norm = modules.optional_norm(names.attention_norm, model.width),
      .query_key_value = modules.linear(query_key_value_parts(model), model.width),
      .query_norm = modules.optional_norm(names.query_norm,
                                          model.norms_span_heads ? model.query_width() : model.head_width),
      .key_norm = modules.optional_norm(names.key_norm,
                                        model.norms_span_heads ? model.key_width() : model.head_width),
      .attention_output = modules.linear(names.attention_output, model.width, model.query_width()),
      .attention_output_norm = modules.optional_norm(names.attention_output_norm, model.width),
      .feed_forward_norm = modules.optional_norm(names.feed_forward_norm, model.width),
      .up = modules.linear(names.up, model.feed_forward_width, model.width),
      .down = modules.linear(names.down, model.width, model.feed_forward_width),
      .feed_forward_output_norm = modules.optional_norm(names.feed_forward_output_norm, model.width),
  };
  if (!names.gate.name.empty())
    layer.gate = modules.linear(names.gate, model.feed_forward_width, model.width);
  return layer;
}

}  // namespace

TransformerWeights read_transformer_weights(const Architecture& model, WeightReader& reader) {
  const TensorNames& names = model.names;
  const ModuleReader modules(model, reader);
  TransformerWeights weights{
      .token_embedding = modules.table(names.token_embedding, model.vocabulary_size),
      .position_embedding =
          modules.table(names.position_embedding, model.first_position + model.context_tokens),
      .segment_embedding = modules.table(names.segment_embedding, model.segments),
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
  const ModuleReader modules(model, reader);
  const Module& output = model.names.output;
  // As in `transformers`, stored output weights that differ from the embedding overrule the config.
  const std::string own = output.name + ".weight";
  if (!model.output_is_tied ||
      (reader.has(own) && !reader.are_equal(own, model.names.token_embedding + ".weight"))) {
    return modules.linear(output, model.vocabulary_size, model.width);
  }
  Linear tied{.weights = weights.token_embedding};
  modules.read_bias({output, consecutive_outputs(0, model.vocabulary_size)}, tied);
  return tied;
}

}  // namespace otherwords

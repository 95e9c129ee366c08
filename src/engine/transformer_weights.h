#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/architecture.h"
#include "engine/kernels/linear.h"
#include "engine/kernels/norm.h"
#include "engine/weights/weight_reader.h"

namespace otherwords {

struct LayerWeights {
  std::optional<Norm> attention_norm;
  Linear query_key_value;  // All queries, then all keys, then all values.
  std::optional<Norm> query_norm;
  std::optional<Norm> key_norm;
  Linear attention_output;
  std::optional<Norm> attention_output_norm;
  std::optional<Norm> feed_forward_norm;
  std::optional<Linear> gate;
  Linear up;
  Linear down;
  std::optional<Norm> feed_forward_output_norm;
};

struct TransformerWeights {
  std::shared_ptr<const PackedMatrix> token_embedding;
  std::shared_ptr<const PackedMatrix> position_embedding;  // Null where positions are not learned.
  std::shared_ptr<const PackedMatrix> segment_embedding;
  std::optional<Norm> embedding_norm;
  std::vector<LayerWeights> layers;
  std::optional<Norm> final_norm;
};

[[nodiscard]] TransformerWeights read_transformer_weights(const Architecture& model, WeightReader& reader);

// The layer that turns a final state into logits.
[[nodiscard]] Linear read_output_layer(const Architecture& model, const TransformerWeights& weights,
                                       WeightReader& reader);

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/kernels/activation.h"
#include "engine/kernels/norm.h"
#include "engine/weights/weight_reader.h"

// All that sets one family of transformers apart from another. A file in families/ fills this in from a
// config.json; the one transformer does the rest.
namespace otherwords {

// A module's name in the checkpoint, without ".weight". An empty name is a part that the model lacks.
struct Module {
  std::string name;
  bool bias = true;
  int part = 0;  // A module with no bias may be one of so many equal parts of the stored outputs.
  int parts = 1;
};

// Within layer i, names follow `layers` + i + ".".
struct TensorNames {
  std::string optional_prefix;
  std::string token_embedding;
  std::string position_embedding;
  std::string segment_embedding;
  Module embedding_norm;
  std::string layers;
  Module attention_norm;
  std::vector<Module> query_key_value;  // One fused module, or three.
  Module query_norm;                    // These two act on each head, unless `norms_span_heads`.
  Module key_norm;
  Module attention_output;
  Module attention_output_norm;  // This and the like act on what is added to the state.
  Module feed_forward_norm;
  Module gate;  // With a gate, the activation is the gate's, and multiplies `up`.
  Module up;
  Module down;
  Module feed_forward_output_norm;
  Module final_norm;
  Module output;
  std::vector<Alias> aliases;  // Other names that checkpoints use.
};

// A dense layer with its activation, between an encoder's final state and its logits.
struct HeadStage {
  Module dense;
  Activation activation = Activation::none;
};

struct EncoderHeads {
  HeadStage masked_stage;
  Module masked_norm;  // After it comes `TensorNames::output`.
  HeadStage classifier_stage;
  Module classifier;
};

enum class Residual : std::uint8_t {
  sequential,  // x += attention(norm(x)); x += feed_forward(norm(x))
  parallel,    // x += attention(norm(x)) + feed_forward(norm(x))
  norm_after,  // x = norm(x + attention(x)); x = norm(x + feed_forward(x))
};

// How a fused module orders its outputs.
enum class FusedOrder : std::uint8_t { queries_keys_values, by_head };

// Rotary embedding turns the first 2n values of each head, pairing i with i + n.
struct Rotary {
  std::vector<float> frequencies;
  float scale = 1;
};

struct LayerAttention {
  float scale = 1;
  int window = 0;                         // 0 is no limit.
  std::optional<std::size_t> rotary = 0;  // Which of the model's it uses, if that has any.
};

struct Architecture {
  int vocabulary_size = 0;
  int context_tokens = 0;
  int width = 0;
  int feed_forward_width = 0;
  int heads = 0;
  int key_value_heads = 0;
  int head_width = 0;
  std::vector<LayerAttention> layers;
  int first_position = 0;  // The row of the position table for a text's first token.
  int segments = 0;        // Rows of the segment table. Every text is segment 0.

  NormKind norm = NormKind::layer;
  float norm_epsilon = 0;
  Activation activation = Activation::none;
  Residual residual = Residual::sequential;
  float norm_offset = 0;  // Added to each stored scale.
  bool norms_span_heads = false;
  float embedding_scale = 1;
  // A value x becomes cap × tanh(x / cap). 0 is no cap.
  float score_cap = 0;
  float logit_cap = 0;

  std::vector<Rotary> rotaries;     // All of one width.
  std::vector<float> alibi_slopes;  // One for each head, or none.

  TensorNames names;
  MatrixOrder layer_matrices = MatrixOrder::outputs_by_inputs;
  FusedOrder fused_order = FusedOrder::queries_keys_values;
  bool output_is_tied = false;
  std::optional<EncoderHeads> encoder;  // Nothing for a causal model.

  [[nodiscard]] int query_width() const { return heads * head_width; }
  [[nodiscard]] int key_width() const { return key_value_heads * head_width; }
};

}  // namespace otherwords

#include <cmath>

#include "engine/families/families.h"

namespace otherwords {

Architecture read_gpt2(const ModelConfig& config) {
  // `transformers` takes the usual names too, and lets them win.
  const int width = config.size("hidden_size", config.size("n_embd", 768));
  const int heads = config.size("num_attention_heads", config.size("n_head", 12));
  Architecture model{
      .vocabulary_size = config.size("vocab_size", 50257),
      .context_tokens = config.size("max_position_embeddings", config.size("n_positions", 1024)),
      .width = width,
      .feed_forward_width = config.size("n_inner", 4 * width),
      .heads = heads,
      .key_value_heads = heads,
      .head_width = config.quotient(width, heads, "n_head"),
      .norm_epsilon = static_cast<float>(config.number("layer_norm_epsilon", 1e-5)),
      .activation = config.activation("activation_function", "gelu_new"),
      .names = {.optional_prefix = "transformer.",
                .token_embedding = "wte",
                .position_embedding = "wpe",
                .layers = "h.",
                .attention_norm = {"ln_1"},
                .query_key_value = {{"attn.c_attn"}},
                .attention_output = {"attn.c_proj"},
                .feed_forward_norm = {"ln_2"},
                .up = {"mlp.c_fc"},
                .down = {"mlp.c_proj"},
                .final_norm = {"ln_f"},
                .output = {.name = "lm_head", .bias = false}},
      .layer_matrices = MatrixOrder::inputs_by_outputs,
      .output_is_tied = config.flag("tie_word_embeddings", true),
  };
  const int layers = config.size("num_hidden_layers", config.size("n_layer", 12));
  for (int layer = 0; layer < layers; ++layer) {
    double scale = config.flag("scale_attn_weights", true) ? 1 / std::sqrt(model.head_width) : 1;
    if (config.flag("scale_attn_by_inverse_layer_idx", false)) scale /= layer + 1;
    model.layers.push_back({.scale = static_cast<float>(scale)});
  }
  return model;
}

}  // namespace otherwords

#include <algorithm>
#include <utility>

#include "engine/families/families.h"
#include "engine/families/rotary.h"

namespace otherwords {

Architecture read_gpt_neox(const ModelConfig& config) {
  const int width = config.size("hidden_size", 6144);
  const int heads = config.size("num_attention_heads", 64);
  const int head_width = config.quotient(width, heads, "num_attention_heads");
  const int context_tokens = config.size("max_position_embeddings", 2048);
  const bool attention_bias = config.flag("attention_bias", true);

  const ModelConfig rope = rope_settings(config);
  const double rotated_share = rope.number("partial_rotary_factor", config.number("rotary_pct", 0.25));
  const auto rotated_width = static_cast<int>(head_width * std::min(rotated_share, 1.0));
  Rotary rotary = read_rotary(config, rotated_width, config.number("rotary_emb_base", 10000), context_tokens);
  if (rotated_share > 1 || rotated_width % 2 != 0) {
    rope.has("partial_rotary_factor") ? rope.refuse("partial_rotary_factor") : config.refuse("rotary_pct");
  }

  return {
      .vocabulary_size = config.size("vocab_size", 50432),
      .context_tokens = context_tokens,
      .width = width,
      .feed_forward_width = config.size("intermediate_size", 24576),
      .heads = heads,
      .key_value_heads = heads,
      .head_width = head_width,
      .layers = usual_layers(config.size("num_hidden_layers", 44), head_width),
      .norm_epsilon = static_cast<float>(config.number("layer_norm_eps", 1e-5)),
      .activation = config.activation("hidden_act", "gelu"),
      .residual = config.flag("use_parallel_residual", true) ? Residual::parallel : Residual::sequential,
      .rotaries = {std::move(rotary)},
      .names = {.optional_prefix = "gpt_neox.",
                .token_embedding = "embed_in",
                .layers = "layers.",
                .attention_norm = {"input_layernorm"},
                .query_key_value = {{"attention.query_key_value", attention_bias}},
                .attention_output = {"attention.dense", attention_bias},
                .feed_forward_norm = {"post_attention_layernorm"},
                .up = {"mlp.dense_h_to_4h"},
                .down = {"mlp.dense_4h_to_h"},
                .final_norm = {"final_layer_norm"},
                .output = {.name = "embed_out", .bias = false},
                .aliases = {{"embed_out.weight", "lm_head.weight"}}},
      .fused_order = FusedOrder::by_head,
      .output_is_tied = config.flag("tie_word_embeddings", false),
  };
}

}  // namespace otherwords

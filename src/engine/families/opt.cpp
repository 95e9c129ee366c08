#include "engine/families/families.h"

namespace otherwords {

Architecture read_opt(const ModelConfig& config) {
  const int width = config.size("hidden_size", 768);
  const int heads = config.size("num_attention_heads", 12);
  const int head_width = config.quotient(width, heads, "num_attention_heads");
  if (config.size("word_embed_proj_dim", width) != width) config.refuse("word_embed_proj_dim");
  if (!config.flag("layer_norm_elementwise_affine", true)) config.refuse("layer_norm_elementwise_affine");
  const bool norms_first = config.flag("do_layer_norm_before", true);
  const bool has_bias = config.flag("enable_bias", true);
  return {
      .vocabulary_size = config.size("vocab_size", 50272),
      .context_tokens = config.size("max_position_embeddings", 2048),
      .width = width,
      .feed_forward_width = config.size("ffn_dim", 3072),
      .heads = heads,
      .key_value_heads = heads,
      .head_width = head_width,
      .layers = usual_layers(config.size("num_hidden_layers", 12), head_width),
      .first_position = 2,
      .norm_epsilon = 1e-5,
      .activation = config.activation("activation_function", "relu"),
      .residual = norms_first ? Residual::sequential : Residual::norm_after,
      .names = {.optional_prefix = "model.",
                .token_embedding = "decoder.embed_tokens",
                .position_embedding = "decoder.embed_positions",
                .layers = "decoder.layers.",
                .attention_norm = {"self_attn_layer_norm"},
                .query_key_value = {{"self_attn.q_proj", has_bias},
                                    {"self_attn.k_proj", has_bias},
                                    {"self_attn.v_proj", has_bias}},
                .attention_output = {"self_attn.out_proj", has_bias},
                .feed_forward_norm = {"final_layer_norm"},
                .up = {"fc1", has_bias},
                .down = {"fc2", has_bias},
                .final_norm = {norms_first && !config.flag("_remove_final_layer_norm", false)
                                   ? "decoder.final_layer_norm"
                                   : ""},
                .output = {.name = "lm_head", .bias = false}},
      .output_is_tied = config.flag("tie_word_embeddings", true),
  };
}

}  // namespace otherwords

#include "engine/families/llama.h"

namespace otherwords {

Architecture read_olmo2(const ModelConfig& config) {
  const bool has_bias = config.flag("attention_bias", false);
  Architecture model = read_llama_variant(config, {.vocabulary_size = 50304,
                                                   .query_key_value_bias = has_bias,
                                                   .attention_output_bias = has_bias,
                                                   .norm_epsilon = 1e-5});
  model.norms_span_heads = true;
  TensorNames& names = model.names;
  names.attention_norm = names.feed_forward_norm = {};
  names.query_norm = {.name = "self_attn.q_norm", .bias = false};
  names.key_norm = {.name = "self_attn.k_norm", .bias = false};
  names.attention_output_norm = {.name = "post_attention_layernorm", .bias = false};
  names.feed_forward_output_norm = {.name = "post_feedforward_layernorm", .bias = false};
  return model;
}

}  // namespace otherwords

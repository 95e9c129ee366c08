#include <cmath>

#include "engine/families/llama.h"
#include "engine/families/rotary.h"

namespace otherwords {
namespace {

// Every `period`th layer sees the whole text.
Architecture read_gemma(const ModelConfig& config, int vocabulary_size, int context_tokens, double rope_theta,
                        int period) {
  config.refuse_if_set("use_bidirectional_attention");
  const bool has_bias = config.flag("attention_bias", false);
  Architecture model = read_llama_variant(config, {.vocabulary_size = vocabulary_size,
                                                   .feed_forward_width = 9216,
                                                   .context_tokens = context_tokens,
                                                   .key_value_heads = 4,
                                                   .head_width = 256,
                                                   .query_key_value_bias = has_bias,
                                                   .attention_output_bias = has_bias,
                                                   .width = 2304,
                                                   .heads = 8,
                                                   .layers = 26,
                                                   .rope_theta = rope_theta,
                                                   .is_tied = true});
  model.activation = config.activation("hidden_activation", "gelu_pytorch_tanh");
  model.norm_offset = 1;
  model.embedding_scale = static_cast<float>(std::sqrt(model.width));
  model.names.attention_output_norm = {.name = "post_attention_layernorm", .bias = false};
  model.names.feed_forward_norm = {.name = "pre_feedforward_layernorm", .bias = false};
  model.names.feed_forward_output_norm = {.name = "post_feedforward_layernorm", .bias = false};
  set_windows(model, config, sliding_window(config), [&](int layer) { return (layer + 1) % period != 0; });
  for (LayerAttention& layer : model.layers)
    layer.scale = static_cast<float>(1 / std::sqrt(config.size("query_pre_attn_scalar", 256)));
  return model;
}

}  // namespace

Architecture read_gemma2(const ModelConfig& config) {
  Architecture model = read_gemma(config, 256000, 8192, 10000, 2);
  const auto cap = [&](const char* key, double usual) {
    return config.is_null(key) ? 0 : static_cast<float>(config.number(key, usual));
  };
  model.score_cap = cap("attn_logit_softcapping", 50);
  model.logit_cap = cap("final_logit_softcapping", 30);
  return model;
}

Architecture read_gemma3(const ModelConfig& config) {
  config.refuse_if_set("attn_logit_softcapping");
  if (config.is_null("sliding_window")) config.refuse("sliding_window");
  Architecture model = read_gemma(config, 262208, 131072, 0, config.size("sliding_window_pattern", 6));
  model.logit_cap = static_cast<float>(config.number("final_logit_softcapping", 0));
  model.names.query_norm = {.name = "self_attn.q_norm", .bias = false};
  model.names.key_norm = {.name = "self_attn.k_norm", .bias = false};

  const auto rotary = [&](const ModelConfig& settings, double base) {
    return read_rotary(settings, model.head_width, base, model.context_tokens,
                       settings.size("original_max_position_embeddings", model.context_tokens));
  };
  const ModelConfig by_type = config.section("rope_parameters");
  const ModelConfig whole = by_type.section("full_attention");
  const ModelConfig scaling = config.section("rope_scaling");
  model.rotaries = {
      rotary(scaling.empty() ? whole : scaling, whole.number("rope_theta", config.number("rope_theta", 1e6))),
      rotary(by_type.section("sliding_attention"), config.number("rope_local_base_freq", 10000))};
  for (LayerAttention& layer : model.layers) layer.rotary = layer.window > 0 ? 1 : 0;
  return model;
}

}  // namespace otherwords

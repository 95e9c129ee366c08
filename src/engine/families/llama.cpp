#include "engine/families/llama.h"

#include "engine/families/rotary.h"

namespace otherwords {

Architecture read_llama_variant(const ModelConfig& config, const LlamaVariant& variant) {
  config.refuse_if_set("rope_interleaved");

  const int width = config.size("hidden_size", variant.width);
  const int heads = config.size("num_attention_heads", variant.heads);
  const bool ungrouped = variant.key_value_heads == 0 || config.is_null("num_key_value_heads");
  const int key_value_heads = config.size("num_key_value_heads", ungrouped ? heads : variant.key_value_heads);
  if (heads % key_value_heads != 0) config.reject("num_key_value_heads", "a divisor of the number of heads");
  const int head_width = config.size("head_dim", variant.head_width > 0 ? variant.head_width : width / heads);
  if (head_width == 0 || head_width % 2 != 0) config.reject("head_dim", "an even number");
  const int context_tokens = config.size("max_position_embeddings", variant.context_tokens);
  std::vector<Rotary> rotaries;
  if (variant.rope_theta > 0) {
    for (const ModelConfig& place : {config, rope_settings(config)})
      if (place.number("partial_rotary_factor", 1) != 1) place.refuse("partial_rotary_factor");
    rotaries = {
        read_rotary(config, head_width, config.number("rope_theta", variant.rope_theta), context_tokens)};
  }

  return {
      .vocabulary_size = config.size("vocab_size", variant.vocabulary_size),
      .context_tokens = context_tokens,
      .width = width,
      .feed_forward_width = config.size("intermediate_size", variant.feed_forward_width),
      .heads = heads,
      .key_value_heads = key_value_heads,
      .head_width = head_width,
      .layers = usual_layers(config.size("num_hidden_layers", variant.layers), head_width),
      .norm = NormKind::root_mean_square,
      .norm_epsilon = static_cast<float>(config.number("rms_norm_eps", variant.norm_epsilon)),
      .activation = config.activation("hidden_act", "silu"),
      .rotaries = std::move(rotaries),
      .names = {.optional_prefix = "model.",
                .token_embedding = "embed_tokens",
                .layers = "layers.",
                .attention_norm = {.name = "input_layernorm", .bias = false},
                .query_key_value = {{"self_attn.q_proj", variant.query_key_value_bias},
                                    {"self_attn.k_proj", variant.query_key_value_bias},
                                    {"self_attn.v_proj", variant.query_key_value_bias}},
                .attention_output = {"self_attn.o_proj", variant.attention_output_bias},
                .feed_forward_norm = {.name = "post_attention_layernorm", .bias = false},
                .gate = {"mlp.gate_proj", variant.feed_forward_bias},
                .up = {"mlp.up_proj", variant.feed_forward_bias},
                .down = {"mlp.down_proj", variant.feed_forward_bias},
                .final_norm = {.name = "norm", .bias = false},
                .output = {.name = "lm_head", .bias = false}},
      .output_is_tied = config.flag("tie_word_embeddings", variant.is_tied),
  };
}

void set_windows(Architecture& model, const ModelConfig& config, int window,
                 const std::function<bool(int)>& slides) {
  const std::vector<std::string> types = config.texts("layer_types");
  if (!types.empty() && types.size() != model.layers.size())
    config.reject("layer_types", "one name for each layer");
  for (int layer = 0; layer < std::ssize(model.layers); ++layer) {
    const bool has_window = types.empty() ? slides(layer) : types[layer] == "sliding_attention";
    if (!types.empty() && !has_window && types[layer] != "full_attention") config.refuse("layer_types");
    model.layers[layer].window = has_window ? window : 0;
  }
}

int sliding_window(const ModelConfig& config) {
  return config.is_null("sliding_window") ? 0 : config.size("sliding_window", 4096);
}

Architecture read_llama(const ModelConfig& config) {
  const bool attention_bias = config.flag("attention_bias", false);
  return read_llama_variant(config, {.query_key_value_bias = attention_bias,
                                     .attention_output_bias = attention_bias,
                                     .feed_forward_bias = config.flag("mlp_bias", false)});
}

}  // namespace otherwords

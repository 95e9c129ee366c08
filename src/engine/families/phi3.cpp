#include <algorithm>

#include "engine/families/llama.h"
#include "engine/families/rotary.h"

namespace otherwords {

Architecture read_phi3(const ModelConfig& config) {
  Architecture model = read_llama_variant(config, {.vocabulary_size = 32064,
                                                   .feed_forward_width = 8192,
                                                   .context_tokens = 4096,
                                                   .width = 3072,
                                                   .norm_epsilon = 1e-5,
                                                   .rope_theta = 0});
  model.names.query_key_value = {{.name = "self_attn.qkv_proj", .bias = false}};
  model.names.gate = {.name = "mlp.gate_up_proj", .bias = false, .part = 0, .parts = 2};
  model.names.up = {.name = "mlp.gate_up_proj", .bias = false, .part = 1, .parts = 2};
  for (LayerAttention& layer : model.layers) layer.window = config.count("sliding_window", 0);

  const ModelConfig rope = rope_settings(config);
  const double share = rope.number("partial_rotary_factor", config.number("partial_rotary_factor", 1));
  const auto rotated_width = static_cast<int>(model.head_width * std::min(share, 1.0));
  if (share > 1 || rotated_width % 2 != 0) config.refuse("partial_rotary_factor");
  const double base = config.number("rope_theta", 10000);
  // This family has given longrope three names.
  if (const std::string type = rope.text("rope_type", rope.text("type", ""));
      type != "longrope" && type != "su" && type != "yarn") {
    model.rotaries = {read_rotary(config, rotated_width, base, model.context_tokens)};
    return model;
  }
  const int trained_tokens = config.size("original_max_position_embeddings", 4096);
  model.rotaries = {read_short_longrope(rope, rotated_width, base, model.context_tokens, trained_tokens)};
  model.context_tokens = std::min(model.context_tokens, trained_tokens);
  return model;
}

}  // namespace otherwords

#include "engine/families/llama.h"

namespace otherwords {

Architecture read_smollm3(const ModelConfig& config) {
  const bool has_bias = config.flag("attention_bias", false);
  Architecture model = read_llama_variant(config, {.vocabulary_size = 128256,
                                                   .context_tokens = 32768,
                                                   .key_value_heads = 4,
                                                   .query_key_value_bias = has_bias,
                                                   .attention_output_bias = has_bias,
                                                   .feed_forward_bias = config.flag("mlp_bias", false),
                                                   .width = 2048,
                                                   .heads = 16,
                                                   .layers = 36,
                                                   .rope_theta = 2e6,
                                                   .is_tied = true});
  // Despite its name, the list has 1 for a layer that is turned.
  const std::vector<double> turned = config.numbers("no_rope_layers");
  if (!turned.empty() && turned.size() < model.layers.size())
    config.reject("no_rope_layers", "one number for each layer");
  for (std::size_t layer = 0; layer < model.layers.size(); ++layer) {
    if (turned.empty() ? (layer + 1) % config.size("no_rope_layer_interval", 4) == 0 : turned[layer] == 0)
      model.layers[layer].rotary.reset();
  }
  set_windows(model, config, config.count("sliding_window", 0), [&](int layer) {
    return config.flag("use_sliding_window", false) && !model.layers[layer].rotary;
  });
  return model;
}

}  // namespace otherwords

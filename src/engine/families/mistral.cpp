#include "engine/families/llama.h"

namespace otherwords {

Architecture read_mistral(const ModelConfig& config) {
  config.refuse_if_set("layer_types");  // With these, `transformers` loads it as another family.
  Architecture model = read_llama_variant(
      config, {.feed_forward_width = 14336, .context_tokens = 131072, .key_value_heads = 8});
  for (LayerAttention& layer : model.layers) layer.window = sliding_window(config);
  return model;
}

}  // namespace otherwords

#include "engine/families/llama.h"

namespace otherwords {
namespace {

constexpr LlamaVariant qwen{
    .vocabulary_size = 151936, .feed_forward_width = 22016, .context_tokens = 32768, .key_value_heads = 32};

Architecture read_qwen(const ModelConfig& config, const LlamaVariant& variant) {
  Architecture model = read_llama_variant(config, variant);
  const int window = config.flag("use_sliding_window", false) ? sliding_window(config) : 0;
  set_windows(model, config, window,
              [&](int layer) { return layer >= config.count("max_window_layers", 28); });
  return model;
}

}  // namespace

Architecture read_qwen2(const ModelConfig& config) {
  LlamaVariant variant = qwen;
  variant.query_key_value_bias = true;
  return read_qwen(config, variant);
}

Architecture read_qwen3(const ModelConfig& config) {
  LlamaVariant variant = qwen;
  variant.head_width = 128;
  variant.query_key_value_bias = variant.attention_output_bias = config.flag("attention_bias", false);
  Architecture model = read_qwen(config, variant);
  model.names.query_norm = {.name = "self_attn.q_norm", .bias = false};
  model.names.key_norm = {.name = "self_attn.k_norm", .bias = false};
  return model;
}

}  // namespace otherwords

#pragma once

#include <functional>

#include "engine/families/families.h"

namespace otherwords {

// Where the families built like Llama differ: their defaults, and which layers have a bias.
struct LlamaVariant {
  int vocabulary_size = 32000;
  int feed_forward_width = 11008;
  int context_tokens = 2048;
  int key_value_heads = 0;  // For these two, 0 is what follows from the number of heads.
  int head_width = 0;
  bool query_key_value_bias = false;
  bool attention_output_bias = false;
  bool feed_forward_bias = false;
  int width = 4096;
  int heads = 32;
  int layers = 32;
  double norm_epsilon = 1e-6;
  double rope_theta = 10000;  // With 0, the family reads its rotary embedding itself.
  bool is_tied = false;
};

[[nodiscard]] Architecture read_llama_variant(const ModelConfig& config, const LlamaVariant& variant);

// Gives a window to the layers that `layer_types` names, or without that list to those for which `slides`
// holds.
void set_windows(Architecture& model, const ModelConfig& config, int window,
                 const std::function<bool(int layer)>& slides);

// 0 where the config has null, which unlike an absent key means no window.
[[nodiscard]] int sliding_window(const ModelConfig& config);

}  // namespace otherwords

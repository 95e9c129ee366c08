#include "engine/families/families.h"

namespace otherwords {
namespace {

// `attention_types` is a list of patterns, each with the number of times that it repeats. Scores are not
// scaled.
std::vector<LayerAttention> read_neo_layers(const ModelConfig& config) {
  const std::size_t count = config.size("num_hidden_layers", config.size("num_layers", 24));
  std::vector<LayerAttention> layers;
  const auto add = [&](const std::vector<std::string>& pattern, int times) {
    for (; times > 0 && layers.size() <= count; --times) {
      for (const std::string& type : pattern) {
        if (type != "global" && type != "local") config.refuse("attention_types");
        layers.push_back({.window = type == "local" ? config.size("window_size", 256) : 0});
      }
    }
  };
  if (!config.has("attention_types")) add({"global", "local"}, 12);
  for (const ModelConfig& each : config.items("attention_types")) {
    const std::vector<ModelConfig> pair = each.items("item");
    if (pair.size() != 2) config.reject("attention_types", "a list of patterns with their counts");
    add(pair[0].texts("item"), pair[1].count("item", 0));
  }
  if (layers.size() != count) config.reject("attention_types", "one type for each layer");
  return layers;
}

}  // namespace

Architecture read_gpt_neo(const ModelConfig& config) {
  const int width = config.size("hidden_size", 2048);
  const int heads = config.size("num_attention_heads", config.size("num_heads", 16));
  return {
      .vocabulary_size = config.size("vocab_size", 50257),
      .context_tokens = config.size("max_position_embeddings", 2048),
      .width = width,
      .feed_forward_width = config.size("intermediate_size", 4 * width),
      .heads = heads,
      .key_value_heads = heads,
      .head_width = config.quotient(width, heads, "num_heads"),
      .layers = read_neo_layers(config),
      .norm_epsilon = static_cast<float>(config.number("layer_norm_epsilon", 1e-5)),
      .activation = config.activation("activation_function", "gelu_new"),
      .names = {.optional_prefix = "transformer.",
                .token_embedding = "wte",
                .position_embedding = "wpe",
                .layers = "h.",
                .attention_norm = {"ln_1"},
                .query_key_value = {{"attn.attention.q_proj", false},
                                    {"attn.attention.k_proj", false},
                                    {"attn.attention.v_proj", false}},
                .attention_output = {"attn.attention.out_proj"},
                .feed_forward_norm = {"ln_2"},
                .up = {"mlp.c_fc"},
                .down = {"mlp.c_proj"},
                .final_norm = {"ln_f"},
                .output = {.name = "lm_head", .bias = false}},
      .output_is_tied = config.flag("tie_word_embeddings", true),
  };
}

}  // namespace otherwords

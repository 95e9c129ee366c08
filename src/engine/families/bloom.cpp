#include <bit>
#include <cmath>

#include "engine/families/families.h"

namespace otherwords {
namespace {

// Press et al. (2022): a geometric series for the largest power of two of heads, and for the rest every
// other slope of the series for twice as many.
std::vector<float> alibi_slopes(int heads) {
  const int whole = static_cast<int>(std::bit_floor(static_cast<unsigned>(heads)));
  std::vector<float> slopes(heads);
  for (int head = 0; head < heads; ++head) {
    const double step = head < whole ? head + 1 : head - whole + 0.5;
    slopes[head] = static_cast<float>(std::exp2(-8 * step / whole));
  }
  return slopes;
}

}  // namespace

Architecture read_bloom(const ModelConfig& config) {
  config.refuse_if_set("apply_residual_connection_post_layernorm");
  // Together these make `transformers` leave out two biases.
  if (config.size("pretraining_tp", 1) > 1) config.refuse_if_set("slow_but_exact");

  const int width = config.size("n_embed", config.size("hidden_size", 64));
  const int heads = config.size("num_attention_heads", config.size("n_head", 8));
  const int head_width = config.quotient(width, heads, "n_head");
  return {
      .vocabulary_size = config.size("vocab_size", 250880),
      // ALiBi sets no limit, so this is the length that the model was trained on.
      .context_tokens = config.size("seq_length", 2048),
      .width = width,
      .feed_forward_width = 4 * width,
      .heads = heads,
      .key_value_heads = heads,
      .head_width = head_width,
      .layers = usual_layers(config.size("num_hidden_layers", config.size("n_layer", 2)), head_width),
      .norm_epsilon = static_cast<float>(config.number("layer_norm_epsilon", 1e-5)),
      .activation = Activation::gelu_tanh,
      .alibi_slopes = alibi_slopes(heads),
      .names = {.optional_prefix = "transformer.",
                .token_embedding = "word_embeddings",
                .embedding_norm = {"word_embeddings_layernorm"},
                .layers = "h.",
                .attention_norm = {"input_layernorm"},
                .query_key_value = {{"self_attention.query_key_value"}},
                .attention_output = {"self_attention.dense"},
                .feed_forward_norm = {"post_attention_layernorm"},
                .up = {"mlp.dense_h_to_4h"},
                .down = {"mlp.dense_4h_to_h"},
                .final_norm = {"ln_f"},
                .output = {.name = "lm_head", .bias = false}},
      .fused_order = FusedOrder::by_head,
      .output_is_tied = config.flag("tie_word_embeddings", true),
  };
}

}  // namespace otherwords

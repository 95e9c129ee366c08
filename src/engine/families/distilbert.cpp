#include "engine/families/families.h"

namespace otherwords {

// `sinusoidal_pos_embds` needs nothing here: the table is stored either way.
Architecture read_distilbert(const ModelConfig& config) {
  const int width = config.size("hidden_size", config.size("dim", 768));
  const int heads = config.size("num_attention_heads", config.size("n_heads", 12));
  const int head_width = config.quotient(width, heads, "n_heads");
  const Activation activation = config.activation("activation", "gelu");
  return {
      .vocabulary_size = config.size("vocab_size", 30522),
      .context_tokens = config.size("max_position_embeddings", 512),
      .width = width,
      .feed_forward_width = config.size("hidden_dim", 3072),
      .heads = heads,
      .key_value_heads = heads,
      .head_width = head_width,
      .layers = usual_layers(config.size("num_hidden_layers", config.size("n_layers", 6)), head_width),
      .norm_epsilon = 1e-12F,
      .activation = activation,
      .residual = Residual::norm_after,
      .names = {.optional_prefix = "distilbert.",
                .token_embedding = "embeddings.word_embeddings",
                .position_embedding = "embeddings.position_embeddings",
                .embedding_norm = {"embeddings.LayerNorm"},
                .layers = "transformer.layer.",
                .attention_norm = {"sa_layer_norm"},
                .query_key_value = {{"attention.q_lin"}, {"attention.k_lin"}, {"attention.v_lin"}},
                .attention_output = {"attention.out_lin"},
                .feed_forward_norm = {"output_layer_norm"},
                .up = {"ffn.lin1"},
                .down = {"ffn.lin2"},
                .output = {"vocab_projector"}},
      .output_is_tied = config.flag("tie_word_embeddings", true),
      .encoder = EncoderHeads{.masked_stage = {{"vocab_transform"}, activation},
                              .masked_norm = {"vocab_layer_norm"},
                              .classifier_stage = {{"pre_classifier"}, Activation::relu},
                              .classifier = {"classifier"}},
  };
}

}  // namespace otherwords

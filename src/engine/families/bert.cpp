#include "engine/families/families.h"

namespace otherwords {

Architecture read_bert(const ModelConfig& config) {
  config.refuse_if_set("is_decoder");
  if (config.text("position_embedding_type", "absolute") != "absolute")
    config.refuse("position_embedding_type");

  const int width = config.size("hidden_size", 768);
  const int heads = config.size("num_attention_heads", 12);
  const int head_width = config.quotient(width, heads, "num_attention_heads");
  const Activation activation = config.activation("hidden_act", "gelu");
  return {
      .vocabulary_size = config.size("vocab_size", 30522),
      .context_tokens = config.size("max_position_embeddings", 512),
      .width = width,
      .feed_forward_width = config.size("intermediate_size", 3072),
      .heads = heads,
      .key_value_heads = heads,
      .head_width = head_width,
      .layers = usual_layers(config.size("num_hidden_layers", 12), head_width),
      .segments = config.size("type_vocab_size", 2),
      .norm_epsilon = static_cast<float>(config.number("layer_norm_eps", 1e-12)),
      .activation = activation,
      .residual = Residual::norm_after,
      .names = {.optional_prefix = "bert.",
                .token_embedding = "embeddings.word_embeddings",
                .position_embedding = "embeddings.position_embeddings",
                .segment_embedding = "embeddings.token_type_embeddings",
                .embedding_norm = {"embeddings.LayerNorm"},
                .layers = "encoder.layer.",
                .attention_norm = {"attention.output.LayerNorm"},
                .query_key_value = {{"attention.self.query"},
                                    {"attention.self.key"},
                                    {"attention.self.value"}},
                .attention_output = {"attention.output.dense"},
                .feed_forward_norm = {"output.LayerNorm"},
                .up = {"intermediate.dense"},
                .down = {"output.dense"},
                .output = {"cls.predictions.decoder"},
                .aliases = {{"LayerNorm.weight", "LayerNorm.gamma"},
                            {"LayerNorm.bias", "LayerNorm.beta"},
                            {"decoder.bias", "bias"}}},
      .output_is_tied = config.flag("tie_word_embeddings", true),
      .encoder = EncoderHeads{.masked_stage = {{"cls.predictions.transform.dense"}, activation},
                              .masked_norm = {"cls.predictions.transform.LayerNorm"},
                              .classifier_stage = {{"pooler.dense"}, Activation::tanh},
                              .classifier = {"classifier"}},
  };
}

}  // namespace otherwords

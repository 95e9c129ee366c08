#include "engine/families/families.h"

namespace otherwords {

// XLM-RoBERTa too, which differs only in its tokenizer and its default vocabulary.
Architecture read_roberta(const ModelConfig& config) {
  Architecture model = read_bert(config);
  if (config.text("model_type", "") == "roberta") model.vocabulary_size = config.size("vocab_size", 50265);

  // Positions are counted from after the padding token's id.
  model.first_position = config.count("pad_token_id", 1) + 1;
  model.context_tokens -= model.first_position;
  if (model.context_tokens < 1) config.reject("max_position_embeddings", "above pad_token_id + 1");

  model.names.optional_prefix = "roberta.";
  model.names.output = {"lm_head.decoder"};
  model.encoder = EncoderHeads{.masked_stage = {{"lm_head.dense"}, Activation::gelu},
                               .masked_norm = {"lm_head.layer_norm"},
                               .classifier_stage = {{"classifier.dense"}, Activation::tanh},
                               .classifier = {"classifier.out_proj"}};
  return model;
}

}  // namespace otherwords

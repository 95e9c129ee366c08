#include "vocabulary.h"

namespace otherwords::gguf {
namespace {

std::vector<unsigned char> bytes_of(const llama_vocab* vocabulary, llama_token id) {
  std::string piece(-llama_token_to_piece(vocabulary, id, nullptr, 0, 0, true), '\0');
  llama_token_to_piece(vocabulary, id, piece.data(), static_cast<int>(piece.size()), 0, true);
  return {piece.begin(), piece.end()};
}

Json id_or_null(llama_token id) { return id == LLAMA_TOKEN_NULL ? Json() : Json(id); }

}  // namespace

Json describe_vocabulary(const llama_model* model) {
  const llama_vocab* vocabulary = llama_model_get_vocab(model);
  if (llama_vocab_type(vocabulary) == LLAMA_VOCAB_TYPE_NONE)
    throw Refusal("unsupported", "it has no vocabulary");
  const char* chat_template = llama_model_chat_template(model, nullptr);
  Json about{{"special_ids", Json::array()},
             {"bos", id_or_null(llama_vocab_bos(vocabulary))},
             {"eos", id_or_null(llama_vocab_eos(vocabulary))},
             {"adds_bos", llama_vocab_get_add_bos(vocabulary)},
             {"end_of_text", Json::array()},
             {"chat_template", chat_template == nullptr ? Json() : Json(chat_template)}};
  for (llama_token id = 0; id < llama_vocab_n_tokens(vocabulary); ++id) {
    about["tokens"].push_back(bytes_of(vocabulary, id));
    if ((llama_vocab_get_attr(vocabulary, id) &
         (LLAMA_TOKEN_ATTR_CONTROL | LLAMA_TOKEN_ATTR_UNKNOWN | LLAMA_TOKEN_ATTR_UNUSED)) != 0)
      about["special_ids"].push_back(id);
    if (llama_vocab_is_eog(vocabulary, id)) about["end_of_text"].push_back(id);
  }
  return about;
}

std::vector<llama_token> encode(const llama_model* model, const std::string& text, bool reads_specials) {
  // A space that the tokenizer writes as three bytes is the most that a byte can become, and one may be
  // added.
  std::vector<llama_token> ids((3 * text.size()) + 3);
  const int count = llama_tokenize(llama_model_get_vocab(model), text.data(), static_cast<int>(text.size()),
                                   ids.data(), static_cast<int>(ids.size()), false, reads_specials);
  if (count < 0) throw Refusal("failed", "a text has too many tokens");
  ids.resize(count);
  return ids;
}

}  // namespace otherwords::gguf

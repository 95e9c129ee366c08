#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>

#include "hub/model_files.h"

// The tokenizer classes of `transformers`. Each but the generic one keeps only the vocabulary of
// tokenizer.json, and builds its own steps around it.
namespace otherwords::hub {

enum class Algorithm : std::uint8_t { bpe, bpe_with_byte_fallback, word_piece, unigram };

// What goes around a single text. The flags are `add_bos_token` and `add_eos_token`.
enum class Frame : std::uint8_t { file_or_flags, flags, cls_and_sep, bos_and_eos };

// The steps are spelled as in tokenizer.json.
struct Pipeline {
  Algorithm algorithm = Algorithm::bpe;
  nlohmann::json normalizer;
  nlohmann::json pre_tokenizer;
  nlohmann::json decoder;
  Frame frame = Frame::file_or_flags;
  nlohmann::json default_tokens;     // By role.
  bool keeps_character_map = false;  // The file's SentencePiece normalizer.
  bool resets_token_flags = false;   // Named tokens lose `lstrip` and the like.
};

// That of the class which `AutoTokenizer` chooses; nothing for the generic class, which follows the file.
// `settings` is tokenizer_config.json. A class that is not known here is an Error.
[[nodiscard]] std::optional<Pipeline> class_pipeline(ModelFiles& files, const nlohmann::json& settings);

}  // namespace otherwords::hub

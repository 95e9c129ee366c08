#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace otherwords::hub {

// How a vocabulary spells bytes. The crate's own decoders return text, so they lose a token that is part of
// a character, and they strip the space of a token that comes first.
class TokenSpelling {
 public:
  // `decoder` is that of tokenizer.json. One that is not understood is an Error that names `model`.
  TokenSpelling(const nlohmann::json& decoder, const std::string& model);

  // The bytes that an entry of the vocabulary adds in the middle of a text.
  [[nodiscard]] std::string bytes_of(std::string spelling) const;
  // The same for an added token, which is spelled as it is typed.
  [[nodiscard]] std::string bytes_of_added(const std::string& content) const;

 private:
  void add_step(const nlohmann::json& step, const std::string& model);

  bool byte_level_ = false;
  bool byte_fallback_ = false;
  std::vector<std::pair<std::string, std::string>> replacements_;
  // Where words are spaced, a token begins a new one unless it has this prefix.
  std::optional<std::string> continuation_prefix_;
  bool words_are_spaced_ = false;
};

}  // namespace otherwords::hub

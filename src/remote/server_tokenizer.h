#pragma once

#include <map>
#include <string>

#include "core/servers.h"
#include "core/tokenizer.h"
#include "remote/server_vocabulary.h"

namespace otherwords::remote {

// The server's tokenizer, as far as it shows it. Where it shows nothing, a whole text is one stand-in. Unlike
// other tokenizers it is for one thread, and gives no `word_indices`.
class ServerTokenizer final : public Tokenizer {
 public:
  ServerTokenizer(Dialect& dialect, ServerVocabulary& vocabulary, ServerFacts facts, SpecialTokens specials);

  [[nodiscard]] std::vector<TokenId> encode(std::string_view text, TypedSpecials specials) const override;
  [[nodiscard]] std::vector<TokenId> encode_prompt(std::string_view text,
                                                   TypedSpecials specials) const override;
  [[nodiscard]] EncodedText encode_with_spans(std::string_view text, TypedSpecials specials) const override;
  [[nodiscard]] bool has_chat_template() const override { return facts_.chat.accepted; }
  [[nodiscard]] std::vector<TokenId> encode_chat(const ChatPrompt& prompt,
                                                 TypedSpecials specials) const override;
  [[nodiscard]] Token token(TokenId id) const override { return vocabulary_->token(id); }
  [[nodiscard]] const SpecialTokens& specials() const override { return specials_; }

 private:
  [[nodiscard]] std::vector<TokenId> ask_for_ids(const std::string& text, TypedSpecials specials) const;
  [[nodiscard]] std::vector<TokenId> ids_of(std::span<const WireToken> tokens) const;
  void warn_of_typed_specials(std::string_view text, TypedSpecials specials) const;

  Dialect* dialect_;
  ServerVocabulary* vocabulary_;
  ServerFacts facts_;
  SpecialTokens specials_;
  // Answers encodes the same forms for each condition.
  mutable std::map<std::pair<std::string, TypedSpecials>, std::vector<TokenId>> short_texts_;
};

}  // namespace otherwords::remote

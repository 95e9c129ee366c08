#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "remote/dialect.h"

namespace otherwords::remote {

// The spellings with which well-known models end a text or a turn.
[[nodiscard]] std::span<const std::string_view> end_markers();
// Whether it has something like `<|im_end|>` or `</s>` in it.
[[nodiscard]] bool has_special_spelling(std::string_view text);

// The tokens that a server has shown so far. Where it gives no ids, stand-ins take their place, so that a
// prefix is always ids. For the controlling thread.
class ServerVocabulary {
 public:
  explicit ServerVocabulary(Dialect& dialect) : dialect_(&dialect) {}

  // A token that begins with a space shows whether decoding one alone drops that, and can stand before
  // another so that it does not.
  void calibrate(TokenId spaced);

  // Asks the server for the bytes of those that it has not shown.
  void learn(std::span<const WireToken> tokens);
  // Tokens without ids that are spelled alike are told apart by `occurrence`.
  [[nodiscard]] Token token(const WireToken& wire, int occurrence = 0);
  [[nodiscard]] Token token(TokenId id);

  void mark_special(TokenId id) { specials_.insert(id); }

  // It depends only on the text, so that a seed gives the same samples in every process.
  [[nodiscard]] TokenId stand_in(const std::string& bytes, int occurrence = 0);
  // For all of a chat but its prefill.
  [[nodiscard]] TokenId stand_in(const ChatPrompt& chat);

  [[nodiscard]] WirePrompt prompt_for(std::span<const TokenId> ids);

 private:
  [[nodiscard]] TokenId intern(const std::string& key, const std::string& bytes);

  Dialect* dialect_;
  std::vector<TokenId> anchor_;  // Empty where a token keeps its space when alone.
  std::string anchor_text_;
  std::map<TokenId, std::string> bytes_;
  std::set<TokenId> specials_;  // Besides those that their spelling gives away.
  std::map<std::string, TokenId> stand_ins_;
  std::map<TokenId, ChatPrompt> chats_;
};

}  // namespace otherwords::remote

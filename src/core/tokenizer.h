#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/token.h"

namespace otherwords {

// What `<|endoftext|>` and the like mean where a user typed them.
enum class TypedSpecials : std::uint8_t { as_text, as_tokens };

struct SpecialTokens {
  std::optional<TokenId> bos;
  std::optional<TokenId> eos;
  std::optional<TokenId> mask;
  // What `transformers` puts around a single text by default.
  std::vector<TokenId> before_text;
  std::vector<TokenId> after_text;
  // The special tokens with which the chat template frames turns, as they are spelled.
  std::vector<std::string> turn_markers;
};

struct ChatTurn {
  std::string role;
  std::string content;

  bool operator==(const ChatTurn&) const = default;

  void visit_fields(FieldVisitor& field) {
    field.record("ChatTurn", "One message of a conversation.");
    field.choice("role", role, {"system", "user", "assistant"});
    field("content", content);
  }
};

using Conversation = std::vector<ChatTurn>;

struct ChatPrompt {
  std::optional<std::string> system;
  Conversation earlier;  // Between the system message and the user's last turn.
  std::string user;
  std::string prefill;    // The start of the assistant's turn, exactly as typed.
  std::string reasoning;  // "off", "on", "low", "medium" or "high". Empty leaves it to the model.

  // All but the prefill.
  [[nodiscard]] Conversation turns() const {
    Conversation all = earlier;
    if (system) all.insert(all.begin(), {"system", *system});
    all.push_back({"user", user});
    return all;
  }

  [[nodiscard]] std::string contents() const {
    std::string all;
    for (const ChatTurn& turn : turns()) all += turn.content;
    return all;
  }

  [[nodiscard]] ChatPrompt without_prefill() const { return {system, earlier, user, "", reasoning}; }
};

// Each list has one entry for each token.
struct EncodedText {
  std::vector<TokenId> ids;
  // Half-open, with any space that the token holds. The pieces of one character share its range, and what
  // the tokenizer drops, such as the spaces between WordPiece words, is in no range.
  std::vector<std::pair<std::size_t, std::size_t>> byte_spans;
  std::vector<int> word_indices;  // The pre-tokenizer's words, as `word_ids()` counts them.
};

// Text to token ids and back, as `AutoTokenizer` does it. Safe to share between threads.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  // `text` must be valid UTF-8. Adds no token of its own, and never truncates or pads.
  [[nodiscard]] virtual std::vector<TokenId> encode(std::string_view text, TypedSpecials specials) const = 0;

  // For a prompt, which is only read. A server that charges for showing its tokens is spared that.
  [[nodiscard]] virtual std::vector<TokenId> encode_prompt(std::string_view text,
                                                           TypedSpecials specials) const {
    return encode(text, specials);
  }

  // The same ids as `encode`, with their places in `text`.
  [[nodiscard]] virtual EncodedText encode_with_spans(std::string_view text,
                                                      TypedSpecials specials) const = 0;

  // True for a broken template too; `encode_chat` then says what is wrong with it.
  [[nodiscard]] virtual bool has_chat_template() const = 0;

  // The ids of `apply_chat_template` with the generation prompt, and the prefill after it. They hold any
  // start token already. `specials` is about the prompt's texts: the template's own are always tokens.
  [[nodiscard]] virtual std::vector<TokenId> encode_chat(const ChatPrompt& prompt,
                                                         TypedSpecials specials) const = 0;

  // The bytes that the token adds in the middle of a text, so with its leading space. Models often have
  // more output rows than the tokenizer has entries; such an id has no bytes and counts as special.
  [[nodiscard]] virtual Token token(TokenId id) const = 0;

  [[nodiscard]] virtual const SpecialTokens& specials() const = 0;
};

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/token.h"

namespace otherwords {

// What `<|endoftext|>` and the like mean where a user typed them.
enum class TypedSpecials : std::uint8_t { as_text, as_tokens };

struct SpecialTokens {
  std::optional<TokenId> bos;
  std::optional<TokenId> eos;
  // What `transformers` puts around a single text by default.
  std::vector<TokenId> before_text;
  std::vector<TokenId> after_text;
};

// Text to token ids and back, as `AutoTokenizer` does it. Safe to share between threads.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  // `text` must be valid UTF-8. Adds no token of its own, and never truncates or pads.
  [[nodiscard]] virtual std::vector<TokenId> encode(std::string_view text, TypedSpecials specials) const = 0;

  // The bytes that the token adds in the middle of a text, so with its leading space. Models often have
  // more output rows than the tokenizer has entries; such an id has no bytes and counts as special.
  [[nodiscard]] virtual Token token(TokenId id) const = 0;

  [[nodiscard]] virtual const SpecialTokens& specials() const = 0;
};

}  // namespace otherwords

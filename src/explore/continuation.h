#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "core/tokenizer.h"

namespace otherwords {

struct Continuation {
  std::vector<TokenId> ids;
  bool retokenized =
      false;  // The tokenizer would rather have made one token of the seam, as of `foot` and `ball`.
};

// The tokens of a text that follows others, which stay as they are.
class ContinuationEncoder {
 public:
  ContinuationEncoder(const Tokenizer& tokenizer, std::span<const TokenId> before, TypedSpecials specials);

  // Those that it has when both are encoded together. If a token would span the seam, those that it has
  // alone.
  [[nodiscard]] Continuation encode(const std::string& text) const;

 private:
  struct Anchor {
    std::string text;
    std::vector<TokenId> ids;
  };

  [[nodiscard]] std::optional<std::vector<TokenId>> encode_after(const Anchor& anchor,
                                                                 const std::string& text) const;

  const Tokenizer* tokenizer_;
  TypedSpecials specials_;
  Anchor own_;
  Anchor line_break_;
};

// For results that cannot do without a scored token's value.
[[nodiscard]] inline GivenToken known_value(const Prediction& prediction, const ModelInfo& model) {
  if (prediction.given) return *prediction.given;
  throw Error(ErrorCode::unsupported,
              model.reference.id +
                  " gave only a placeholder for a token that this result needs; leave out "
                  "unlikely words, or use another server.");
}

}  // namespace otherwords

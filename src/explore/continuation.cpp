#include "explore/continuation.h"

#include <algorithm>
#include <ranges>

#include "core/utf8.h"

namespace otherwords {

ContinuationEncoder::ContinuationEncoder(const Tokenizer& tokenizer, std::span<const TokenId> before,
                                         TypedSpecials specials)
    : tokenizer_(&tokenizer), specials_(specials), line_break_{"\n", tokenizer.encode("\n", specials)} {
  constexpr std::size_t enough_bytes = 64;
  for (const TokenId id : before | std::views::reverse) {
    const Token token = tokenizer.token(id);
    if (token.special || own_.text.size() > enough_bytes) break;
    own_.text.insert(0, token.bytes);
  }
  own_.text = decode_lossily(own_.text);
  own_.ids = tokenizer.encode(own_.text, specials);
}

std::optional<std::vector<TokenId>> ContinuationEncoder::encode_after(const Anchor& anchor,
                                                                      const std::string& text) const {
  const std::vector<TokenId> ids = tokenizer_->encode(anchor.text + text, specials_);
  const auto [own, rest] = std::ranges::mismatch(anchor.ids, ids);
  if (own != anchor.ids.end() || rest == ids.end()) return std::nullopt;
  return std::vector(rest, ids.end());
}

Continuation ContinuationEncoder::encode(const std::string& text) const {
  if (auto ids = own_.text.empty() ? std::nullopt : encode_after(own_, text)) return {*ids};
  // A SentencePiece tokenizer puts a space before a text that is really alone.
  std::vector<TokenId> ids = tokenizer_->encode(text, specials_);
  std::string spelled;
  for (const TokenId id : ids) spelled += tokenizer_->token(id).bytes;
  if (spelled != text) ids = encode_after(line_break_, text).value_or(ids);
  return {ids, !own_.text.empty()};
}

}  // namespace otherwords

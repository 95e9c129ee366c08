#include "remote/server_tokenizer.h"

#include <algorithm>
#include <utility>

#include "remote/piece_alignment.h"

namespace otherwords::remote {

ServerTokenizer::ServerTokenizer(Dialect& dialect, ServerVocabulary& vocabulary, ServerFacts facts,
                                 SpecialTokens specials)
    : dialect_(&dialect),
      vocabulary_(&vocabulary),
      facts_(std::move(facts)),
      specials_(std::move(specials)) {}

std::vector<TokenId> ServerTokenizer::ids_of(std::span<const WireToken> tokens) const {
  vocabulary_->learn(tokens);
  std::vector<TokenId> ids(tokens.size());
  std::ranges::transform(tokens, ids.begin(),
                         [&](const WireToken& wire) { return vocabulary_->token(wire).id; });
  return ids;
}

std::vector<TokenId> ServerTokenizer::ask_for_ids(const std::string& text, TypedSpecials specials) const {
  std::vector<WireToken> tokens;
  dialect_->connection().reading([&] {
    if (facts_.text.token_ids) {
      tokens = dialect_->tokenize(text, specials, Dialect::Wrapping::bare);
      return;
    }
    const auto steps = steps_of_text(dialect_->score({.text = text}, 0, 1), text);
    if (!steps) throw dialect_->connection().wrong_reply("has tokens that do not spell the text");
    for (const WireStep& step : *steps) tokens.push_back({.bytes = step.chosen.bytes});
  });
  return ids_of(tokens);
}

void ServerTokenizer::warn_of_typed_specials(std::string_view text, TypedSpecials specials) const {
  if (specials == TypedSpecials::as_text && has_special_spelling(text))
    dialect_->connection().warn(WarningCode::server_prompt,
                                "may read what looks like a special token in your text as that token.");
}

std::vector<TokenId> ServerTokenizer::encode(std::string_view text, TypedSpecials specials) const {
  constexpr std::size_t short_bytes = 256;
  constexpr std::size_t most_remembered = 100'000;
  if (text.empty()) return {};
  if (!dialect_->keeps_specials_as_text()) warn_of_typed_specials(text, specials);
  std::pair key(std::string(text), specials);
  if (!facts_.text.token_ids && !facts_.text.scores) return {vocabulary_->stand_in(key.first)};
  if (const auto known = short_texts_.find(key); known != short_texts_.end()) return known->second;
  std::vector<TokenId> ids = ask_for_ids(key.first, specials);
  if (short_texts_.size() > most_remembered) short_texts_.clear();
  if (text.size() <= short_bytes) short_texts_.emplace(std::move(key), ids);
  return ids;
}

std::vector<TokenId> ServerTokenizer::encode_prompt(std::string_view text, TypedSpecials specials) const {
  if (facts_.text.token_ids || text.empty()) return encode(text, specials);
  warn_of_typed_specials(text, specials);
  return {vocabulary_->stand_in(std::string(text))};
}

EncodedText ServerTokenizer::encode_with_spans(std::string_view text, TypedSpecials specials) const {
  EncodedText encoded{.ids = encode(text, specials)};
  std::vector<std::string> pieces(encoded.ids.size());
  std::ranges::transform(encoded.ids, pieces.begin(), [&](TokenId id) { return token(id).bytes; });
  const auto ends = align_pieces(pieces, text);
  if (!ends) {
    throw Error(ErrorCode::unsupported,
                "The server's tokens do not spell the text, so their places in it are unknown; save the text "
                "in Unicode's composed form (NFC), or use a local model.");
  }
  const auto is_inside_character = [&](std::size_t at) {
    return at < text.size() && (text[at] & 0xC0) == 0x80;
  };
  for (std::size_t i = 0; i < ends->size(); ++i) {
    std::size_t begin = i == 0 ? 0 : (*ends)[i - 1];
    std::size_t end = (*ends)[i];
    if (begin == end && i > 0) {
      encoded.byte_spans.push_back(encoded.byte_spans.back());
      continue;
    }
    while (is_inside_character(begin)) --begin;
    while (is_inside_character(end)) ++end;
    encoded.byte_spans.emplace_back(begin, end);
  }
  return encoded;
}

std::vector<TokenId> ServerTokenizer::encode_chat(const ChatPrompt& prompt, TypedSpecials specials) const {
  warn_of_typed_specials(prompt.contents(), specials);
  if (!facts_.chat.token_ids) {
    std::vector<TokenId> ids{vocabulary_->stand_in(prompt)};
    if (!prompt.prefill.empty()) ids.push_back(vocabulary_->stand_in(prompt.prefill));
    return ids;
  }
  std::vector<WireToken> turns;
  dialect_->connection().reading([&] { turns = dialect_->tokenize_chat(prompt.without_prefill()); });
  std::vector<TokenId> ids = ids_of(turns);
  std::vector<TokenId> prefill = encode(prompt.prefill, specials);
  // SentencePiece puts a space before a text that is alone, but not after a line break.
  if (!prefill.empty() && !prompt.prefill.starts_with(token(prefill.front()).bytes)) {
    const std::vector<TokenId> line_break = encode("\n", specials);
    const std::vector<TokenId> joined = encode("\n" + prompt.prefill, specials);
    if (const auto [own, rest] = std::ranges::mismatch(line_break, joined); own == line_break.end())
      prefill.assign(rest, joined.end());
  }
  ids.insert(ids.end(), prefill.begin(), prefill.end());
  return ids;
}

}  // namespace otherwords::remote

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/utf8.h"

namespace otherwords {

using TokenId = std::int32_t;

// Ids from here on stand in for those that a server does not give. Documents have null in their place.
inline constexpr TokenId first_stand_in = 1 << 30;

[[nodiscard]] constexpr bool is_stand_in(TokenId id) { return id >= first_stand_in; }

[[nodiscard]] inline std::optional<TokenId> public_id(TokenId id) {
  return is_stand_in(id) ? std::nullopt : std::optional(id);
}

// A field that is null if any id is a stand-in. Null is read as one stand-in.
inline void visit_ids(FieldVisitor& field, std::string_view name, std::vector<TokenId>& ids,
                      std::string_view help = {}) {
  if (!field.is_reading())
    return field.derived(name, std::ranges::any_of(ids, is_stand_in) ? nullptr : &ids, help);
  std::optional<std::vector<TokenId>> found;
  field(name, found);
  ids = found ? *std::move(found) : std::vector{first_stand_in};
}

// For ids that were read, once their number is known.
inline void settle_ids(std::vector<TokenId>& ids, std::size_t count) {
  if (ids == std::vector{first_stand_in}) ids.resize(count, first_stand_in);
  require_size(ids.size(), count);
}

// A vocabulary entry. Its bytes are exact, and may be part of a UTF-8 character.
struct Token {
  TokenId id = 0;
  std::string bytes;
  bool special = false;

  void visit_fields(FieldVisitor& field, std::string_view id_help = "Null where a server gives no ids.") {
    field.record("Token", "A token of the prompt.");
    std::optional<TokenId> shown_id = public_id(id);
    std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
    field("token_id", shown_id, id_help);
    field.derived("text", field.is_reading() ? "" : decode_lossily(bytes),
                  "The bytes as UTF-8. Part of a character reads as U+FFFD.");
    field("bytes", numbers, "The token's exact bytes.");
    field("special", special, "Whether it is a special token, such as end of text.");
    if (field.is_reading())
      *this = {shown_id.value_or(first_stand_in), {numbers.begin(), numbers.end()}, special};
  }
};

struct ScoredToken {
  Token token;
  double logprob = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("ScoredToken", "A token with its probability at one position.");
    token.visit_fields(field);
    field("logprob", logprob, "Natural log of its probability under the model's raw distribution.");
  }
};

}  // namespace otherwords

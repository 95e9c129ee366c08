#pragma once

#include <cstdint>
#include <string>

namespace otherwords {

using TokenId = std::int32_t;

// Ids from here on stand in for those that a server does not give. Documents have null in their place.
inline constexpr TokenId first_stand_in = 1 << 30;

[[nodiscard]] constexpr bool is_stand_in(TokenId id) { return id >= first_stand_in; }

// A vocabulary entry. Its bytes are exact, and may be part of a UTF-8 character.
struct Token {
  TokenId id = 0;
  std::string bytes;
  bool special = false;
};

struct ScoredToken {
  Token token;
  double logprob = 0;
};

}  // namespace otherwords

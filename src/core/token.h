#pragma once

#include <cstdint>
#include <string>

namespace otherwords {

using TokenId = std::int32_t;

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

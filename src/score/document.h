#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "core/token.h"

// How expected each part of a text is. formats/schemas.json describes each field for users.
namespace otherwords {

[[nodiscard]] constexpr double surprisal_bits(double logprob) { return 0 - (logprob / std::numbers::ln2); }

[[nodiscard]] inline std::optional<double> surprisal_bits(const std::optional<double>& logprob) {
  return logprob ? std::optional(surprisal_bits(*logprob)) : std::nullopt;
}

// Offsets count code points. A token that was not scored has no numbers.
struct TokenScore {
  Token token;
  int start = 0;
  int end = 0;
  std::optional<double> logprob;
  std::optional<int> rank;
  std::optional<int> rank_above;
  std::optional<double> entropy_bits;
  std::optional<double> unexpectedness;
  std::vector<ScoredToken> top;
};

struct WordScore {
  std::string text;
  int start = 0;
  int end = 0;
  int first_token = 0;
  int token_count = 0;
  std::optional<double> logprob;
  std::optional<double> boundary_logprob;
};

// The bands of GLTR (Gehrmann, Strobelt and Rush 2019); a fourth has the rest.
inline constexpr std::array rank_band_limits{10, 100, 1000};

struct ScoreSummary {
  int scored_tokens = 0;
  std::optional<double> logprob;
  std::optional<double> perplexity;
  std::array<int, rank_band_limits.size() + 1> rank_bands{};
  int unranked_tokens = 0;
};

// `replacement` in place of the text from `start` to `end`.
struct Suggestion {
  enum class Kind : std::uint8_t { replace, comma, remove };

  Kind kind = Kind::replace;
  int word_start = 0;
  int start = 0;
  int end = 0;
  std::string replacement;
  std::string sentence;
  double gain_bits = 0;
};

struct WordDifference {
  std::string text;
  int start = 0;
  int end = 0;
  double surprisal_bits = 0;
  double other_surprisal_bits = 0;

  [[nodiscard]] double difference_bits() const { return surprisal_bits - other_surprisal_bits; }
};

struct ModelComparison {
  int other = 0;
  std::vector<WordDifference> words;
  std::vector<WordDifference> largest;
};

enum class ScoreMethod : std::uint8_t { causal, pll_word, pll_token };

}  // namespace otherwords

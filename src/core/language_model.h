#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "core/prefix.h"
#include "core/token.h"

namespace otherwords {

struct ModelReference {
  std::string id;
  std::optional<std::string> revision;
};

// What operations check before they ask a model for anything.
struct ModelInfo {
  ModelReference reference;
  int vocabulary_size = 0;
  int context_tokens = 0;
  std::vector<TokenId> end_of_text;
};

struct PredictionOptions {
  int top_k = 10;
};

// A model's raw distribution over the token that follows one prefix.
struct Prediction {
  // Likeliest first, and the lower id first among equals. Shorter than asked only when no more tokens
  // are possible.
  std::vector<ScoredToken> top;
};

// A causal language model. One thread uses it at a time.
//
// A prediction depends on its prefix alone: not on the batch, the order, or what was asked before.
class LanguageModel {
 public:
  virtual ~LanguageModel() = default;

  [[nodiscard]] virtual const ModelInfo& info() const = 0;

  // One prediction for each prefix. Each must have between 1 and `context_tokens` tokens of the
  // vocabulary. What prefixes share, with each other or with recent calls, costs only once.
  // A stop throws ErrorCode::cancelled and leaves the model usable.
  [[nodiscard]] virtual std::vector<Prediction> next(std::span<const Prefix> prefixes,
                                                     const PredictionOptions& options,
                                                     const Monitor& monitor) = 0;
};

}  // namespace otherwords

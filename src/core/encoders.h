#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/language_model.h"

// Models that read a whole text at once. One thread uses each at a time.
//
// A text is token ids with the tokenizer's special tokens around them, at most `context_tokens` in all;
// nothing is truncated. A result depends on its own text alone, not on the batch.
namespace otherwords {

struct MaskedText {
  std::vector<TokenId> ids;
  int position = 0;              // The token to predict, where the caller has usually put the mask token.
  std::optional<TokenId> given;  // The token that the text had there, if it is to be scored.
};

class MaskedModel {
 public:
  virtual ~MaskedModel() = default;

  [[nodiscard]] virtual const ModelInfo& info() const = 0;
  [[nodiscard]] virtual std::vector<Prediction> fill(std::span<const MaskedText> texts,
                                                     const PredictionOptions& options,
                                                     const Monitor& monitor) = 0;
};

class Classifier {
 public:
  virtual ~Classifier() = default;

  [[nodiscard]] virtual const ModelInfo& info() const = 0;
  [[nodiscard]] virtual const std::vector<std::string>& labels() const = 0;
  // For each text, the log-probability of each label.
  [[nodiscard]] virtual std::vector<std::vector<double>> classify(std::span<const std::vector<TokenId>> texts,
                                                                  const Monitor& monitor) = 0;
};

struct Neighbour {
  int index = 0;
  float similarity = 0;
};

class Embedder {
 public:
  virtual ~Embedder() = default;

  [[nodiscard]] virtual const ModelInfo& info() const = 0;
  [[nodiscard]] virtual std::vector<std::vector<float>> embed(std::span<const std::vector<TokenId>> texts,
                                                              const Monitor& monitor) = 0;
};

}  // namespace otherwords

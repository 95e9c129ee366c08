#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "samples/statistics/vocabulary.h"

namespace otherwords {

struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<float> values = std::vector<float>(rows * columns);

  [[nodiscard]] std::span<float> operator[](std::size_t row) {
    return std::span(values).subspan(row * columns, columns);
  }
  [[nodiscard]] std::span<const float> operator[](std::size_t row) const {
    return std::span(values).subspan(row * columns, columns);
  }
};

// An empty vector gives a row of zeros.
[[nodiscard]] Matrix matrix_of(std::span<const std::span<const float>> vectors);

// The heavy work, which the caller does with the engine.
struct VectorBackend {
  // The dot product of each row of one with each row of the other.
  std::function<Matrix(const Matrix&, const Matrix&)> dot_products;
  // A row of length 1 for each text. Empty where there is no embedder.
  std::function<Matrix(std::span<const std::string>)> embed;
};

// The Euclidean distance between each two texts, as vectors of length 1. `meaning` is the weight of their
// embeddings, from 0 to 1; the rest goes to the sets of their words and bigrams.
[[nodiscard]] Matrix text_distances(std::span<const std::string> texts, Vocabulary& vocabulary,
                                    const VectorBackend& backend, float meaning);

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "request/conditions.h"
#include "tree/document.h"
#include "tree/operation.h"

// Places the branches' content words on a plane of meanings.
namespace otherwords {

// A square onto which a model's words are projected. It depends on the reference words alone, so a word has
// one place in every tree.
class WordPlane {
 public:
  WordPlane() = default;
  explicit WordPlane(const std::vector<std::vector<float>>& reference);

  [[nodiscard]] bool is_empty() const { return axes_.empty(); }
  // From -1 to 1: the share of the reference words that lie below it on this axis.
  [[nodiscard]] double place(std::span<const float> vector, std::size_t axis) const;

 private:
  std::vector<std::vector<float>> axes_;
  std::vector<std::vector<double>> sorted_reference_;
};

// A vector for each word, or an empty one where there is none.
using WordVectors = std::function<std::vector<std::vector<float>>(std::span<const std::string> words)>;

[[nodiscard]] bool is_content_word(std::string_view word);

// Gives each condition the uses of its content words, and returns those words with their places.
[[nodiscard]] std::vector<Keyword> place_keywords(std::span<TreeCondition> conditions, const WordPlane& plane,
                                                  const WordVectors& vectors_of);

// By the language model's own embeddings, or by the request's `embedder` if the conditions' models differ.
[[nodiscard]] KeywordMap map_keywords(std::span<TreeCondition> conditions,
                                      std::span<const PlannedCondition> planned, const TreeRequest& request,
                                      RunContext& context);

}  // namespace otherwords

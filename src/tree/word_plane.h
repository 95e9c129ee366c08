#pragma once

#include <cstddef>
#include <span>
#include <vector>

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

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/language_model.h"
#include "core/samples.h"

namespace otherwords {

// Turns an output's tokens into its text as they come, and sees when it is over.
class OutputWriter {
 public:
  void add(const DrawnToken& drawn, const SampleSettings& settings, std::span<const TokenId> end_of_text,
           Output& output);

 private:
  std::string bytes_;
  // The whole characters so far, which no later token changes.
  std::size_t settled_bytes_ = 0;
  std::size_t settled_text_bytes_ = 0;
  int settled_characters_ = 0;
};

// What a server wrote, as far as its first stop string.
[[nodiscard]] Output output_of(const WrittenOutput& written, const std::vector<std::string>& stop);

}  // namespace otherwords

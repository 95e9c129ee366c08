#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "samples/outline/sentences.h"
#include "terminal/terminal.h"

namespace otherwords {

struct OutlineOptions {
  english::WordSet stop_words;
  std::uint64_t seed = 0;
  WordEmbeddings* embeddings = nullptr;  // Without one, sentences are compared by their words.
};

[[nodiscard]] Outline make_outline(std::span<const SampleCondition> conditions, const OutlineOptions& options,
                                   const Monitor& monitor);

// Tests each passage between each pair of conditions, and fills `p_adjusted` and `commoner_in`.
void compare_passages(std::span<const SampleCondition> conditions, Outline& outline, const Monitor& monitor);

[[nodiscard]] std::string text_of(const OutputSpan& span, std::span<const SampleCondition> conditions);

[[nodiscard]] std::string draw_outline(std::span<const SampleCondition> conditions, const Outline& outline,
                                       const Terminal& terminal);

// The unit is `passage` or `sentence`.
[[nodiscard]] CsvTable outline_table(std::span<const SampleCondition> conditions, const Outline& outline,
                                     std::string_view unit);

}  // namespace otherwords

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language_model.h"

namespace otherwords {

enum class Split : std::uint8_t { word, phrase, sentence, token };
inline constexpr std::array<std::string_view, 4> split_names{"word", "phrase", "sentence", "token"};

// One place in a node's chain of words.
struct LabelPiece {
  std::vector<std::string> texts;  // The variants that the label shows, commonest first.
  std::string gap;                 // What usually comes before it: nothing, a space or a line break.
  int others = 0;                  // Outputs that have none of them here.
};

struct NodeVariant {
  std::string text;
  int count = 0;
  std::optional<double> mean_probability;
};

struct GraphNode {
  std::string label;
  int count = 0;
  std::vector<int> counts;  // By condition.
  std::vector<LabelPiece> pieces;
  std::vector<NodeVariant> variants;
  std::optional<double> mean_probability;
};

struct GraphStep {
  int node = 0;
  std::string text;
};

struct GraphPath {
  int condition = 0;
  int output = 0;
  std::vector<GraphStep> steps;
};

// Outputs as paths through shared nodes. Every path goes from lower to higher indices.
struct WordGraph {
  Split split = Split::word;
  std::optional<double> threshold;  // None where only equal words merge.
  std::optional<ModelReference> embedder;
  std::optional<std::uint64_t> sample_seed;  // Set where there were too many outputs for all to have a path.
  std::vector<GraphNode> nodes;
  std::vector<GraphPath> paths;
};

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/language_model.h"

namespace otherwords {

NAMED_ENUM(Split, word, phrase, sentence, token)

struct LabelPiece {
  std::vector<std::string> texts;
  std::string gap;
  int others = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("LabelPiece", "One place in a node's chain of words.");
    field("texts", texts,
          "The commonest variant, then any other that over 20% of the outputs have here. Spellings that "
          "differ only in case and punctuation count as one.");
    field.choice("gap", gap, {"", " ", "\n"}, "The white space that usually comes before it.");
    field("others", others, "How many outputs have none of `texts` here.");
  }
};

struct NodeVariant {
  std::string text;
  int count = 0;
  std::optional<double> mean_probability;

  void visit_fields(FieldVisitor& field) {
    field.record("NodeVariant", "One exact wording of a node, without the white space around it.");
    field("text", text);
    field("count", count);
    field("mean_probability", mean_probability,
          "Over the outputs whose tokens are known, the mean of the model's probability for this text after "
          "what precedes it there.");
  }
};

struct GraphNode {
  std::string label;
  int count = 0;
  std::vector<int> counts;
  std::vector<LabelPiece> pieces;
  std::vector<NodeVariant> variants;
  std::optional<double> mean_probability;
  int id = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("GraphNode", "A chain of words that some outputs share.");
    field("id", id, "Its index. Every path goes from lower ids to higher.");
    field("label", label, "`pieces` as one line, with variants parted by slashes.");
    field("count", count, "How many paths pass through it.");
    field("counts", counts, "The same for each condition.");
    field("pieces", pieces);
    field("variants", variants, "All of them, commonest first.");
    field("mean_probability", mean_probability,
          "Over the outputs whose tokens are known, the mean of the model's probability for this text after "
          "what precedes it there.");
  }
};

struct GraphStep {
  int node = 0;
  std::string text;

  void visit_fields(FieldVisitor& field) {
    field.record("GraphStep");
    field("node", node);
    field("text", text, "The output's own words, with the white space before them.");
  }
};

struct GraphPath {
  int condition = 0;
  int output = 0;
  std::vector<GraphStep> steps;

  void visit_fields(FieldVisitor& field) {
    field.record("GraphPath",
                 "One output. Its steps' texts join to its text, so an empty output has no steps.");
    field("condition", condition);
    field("output", output);
    field("steps", steps);
  }
};

struct WordGraph {
  Split split = Split::word;
  std::optional<double> threshold;
  std::optional<ModelReference> embedder;
  std::optional<std::uint64_t> sample_seed;
  std::vector<GraphNode> nodes;
  std::vector<GraphPath> paths;
  std::optional<int> passage;

  void visit_fields(FieldVisitor& field) {
    field.record("WordGraph", "Outputs as paths through shared nodes.");
    field("split", split);
    field("threshold", threshold, "Null where only equal words merge.");
    field("embedder", embedder);
    field("sample_seed", sample_seed,
          "Null if every output has a path. Otherwise the paths are a random sample of the outputs, drawn "
          "with this seed.");
    field("nodes", nodes);
    field("paths", paths, "By condition, then output.");
    field.optional("passage", passage,
                   "Only in an HTML file: the index of the outline's passage whose first members are this "
                   "graph's outputs.");
  }
};

}  // namespace otherwords

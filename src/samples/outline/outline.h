#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "text/markdown.h"

// What recurs in long outputs.
namespace otherwords {

struct OutputSpan {
  int condition = 0;
  int output = 0;
  int start = 0;
  int end = 0;
  double position = 0;

  bool operator==(const OutputSpan&) const = default;

  void visit_fields(FieldVisitor& field) {
    field.record("OutputSpan", "A part of one output's text.");
    field("condition", condition);
    field("output", output);
    field("start", start);
    field("end", end);
    field("position", position, "How far through the output it begins, from 0 to 1.");
  }
};

struct RecurringPassage {
  std::string label;
  SentenceForm form = SentenceForm::prose;
  int count = 0;
  std::vector<int> counts;
  double position = 0;
  double position_low = 0;
  double position_high = 0;
  int rank = 0;
  std::optional<double> p_adjusted;
  std::optional<int> commoner_in;
  std::vector<OutputSpan> members;

  void visit_fields(FieldVisitor& field) {
    field.record("Passage", "Sentences of different outputs that say the same thing.");
    field("label", label, "The most typical of them.");
    field("form", form);
    field("count", count, "How many outputs have it.");
    field("counts", counts, "The same for each condition.");
    field("position", position, "The median of its members' positions.");
    field("position_low", position_low, "Their first quartile.");
    field("position_high", position_high, "Their third quartile.");
    field("rank", rank, "From 1. A picture with room for N passages has those up to rank N.");
    field("p_adjusted", p_adjusted,
          "Of the pair of conditions in which it differs most surely, adjusted by Benjamini and Hochberg's "
          "method over all passages and pairs. Null if no pair was tested.");
    field("commoner_in", commoner_in,
          "The condition of that pair that has it more often. Null unless `p_adjusted` is at most 0.05.");
    field("members", members,
          "The label's own first, and then those most like it. An output may have several.");
  }
};

struct Outline {
  struct OwnShare {
    int condition = 0;
    int output = 0;
    double own_share = 0;

    void visit_fields(FieldVisitor& field) {
      field("condition", condition);
      field("output", output);
      field("own_share", own_share, "The share of its words that are in no passage.");
    }
  };

  std::optional<ModelReference> embedder;
  std::vector<int> sizes;
  int sentences = 0;
  std::vector<RecurringPassage> passages;
  std::vector<OwnShare> outputs;

  void visit_fields(FieldVisitor& field) {
    field.record("Outline", "The passages that recur in the outputs.");
    field("embedder", embedder, "Null if sentences were compared by their words alone.");
    field("sizes", sizes,
          "How many outputs of each condition were read. Of very many, that is a random sample.");
    field("sentences", sentences, "How many those have.");
    field("passages", passages,
          "Those that differ between conditions first, by `commoner_in`, and otherwise by position.");
    field("outputs", outputs, "Each one that was read.");
  }
};

}  // namespace otherwords

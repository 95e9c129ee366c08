#pragma once

#include <optional>
#include <string>
#include <vector>

#include "samples/outline/outline.h"
#include "samples/statistics/statistics.h"

// The outcomes that outputs have, and the words after which an outcome becomes likelier.
namespace otherwords {

NAMED_ENUM(OutcomeKind, correct, outcome)

struct OutcomeGroup {
  OutcomeKind kind = OutcomeKind::outcome;
  std::string label;
  std::vector<Share> shares;

  void visit_fields(FieldVisitor& field) {
    field.record("OutcomeGroup", "The outputs that have one outcome, or one verdict.");
    field("kind", kind, "The field of an output that it goes by. The groups of one kind hold every output.");
    field(
        "label", label,
        "`right`, `wrong`, one of the five commonest outcomes, `(other)`, `(no outcome)` or `(no verdict)`.");
    field("shares", shares, "For each condition.");
  }
};

struct ForkTest {
  int beginnings = 0;
  int samples = 0;
  double share_before = 0;
  double share_after = 0;
  double difference = 0;
  double low = 0;
  double high = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("ForkTest",
                 "The outcome's share in new samples, from just before a fork and from just after it.");
    field("beginnings", beginnings, "How many of the fork's outputs were gone on from.");
    field("samples", samples, "On each side.");
    field("share_before", share_before);
    field("share_after", share_after);
    field("difference", difference, "After, less before.");
    field("low", low, "Of Newcombe's 95% interval, for these beginnings.");
    field("high", high);
  }
};

struct Fork {
  std::string label;
  bool is_passage = false;
  OutcomeKind kind = OutcomeKind::outcome;
  std::string outcome;
  double share_with = 0;
  double share_without = 0;
  int count_with = 0;
  int count_without = 0;
  double p_value = 1;
  double p_adjusted = 1;
  double position = 0;
  std::vector<OutputSpan> members;
  std::optional<ForkTest> test;

  void visit_fields(FieldVisitor& field) {
    field.record(
        "Fork", "Words after which an outcome is likelier. That is an association, unless `test` says more.");
    field("label", label);
    field("is_passage", is_passage, "Whether the label stands for other wordings too.");
    field("kind", kind, "That of the outcome's group.");
    field("outcome", outcome, "The label of the group.");
    field("share_with", share_with,
          "The outcome's share of the outputs that have the words. With several conditions or prompts, both "
          "shares are weighted means over those in which some outputs have the words and some do not.");
    field("share_without", share_without);
    field("count_with", count_with, "How many outputs the first share rests on.");
    field("count_without", count_without);
    field("p_value", p_value, "Of an exact test within each condition and prompt.");
    field("p_adjusted", p_adjusted, "Holm's, over all the words, passages and outcomes that were tested.");
    field("position", position, "The median of its members' positions.");
    field("members", members, "Its first place in each output that has it.");
    field.optional("test", test, "With `test_fork`.");
  }
};

}  // namespace otherwords

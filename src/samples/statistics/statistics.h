#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "study/inference.h"

// What is in sets of outputs, and how they differ.
namespace otherwords {

struct Share {
  std::vector<int> outputs;
  int of = 0;
  double low = 0;
  double high = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("Share", "Some of one condition's outputs, with a 95% Wilson interval for their share.");
    field.derived("count", outputs.size());
    field("of", of, "How many were looked at.");
    field("low", low);
    field("high", high);
    field("outputs", outputs, "Their indices.");
  }
};

[[nodiscard]] inline Share share_of(std::vector<int> outputs, int of) {
  const auto [low, high] = wilson(static_cast<double>(outputs.size()), of);
  return {std::move(outputs), of, low, high};
}

NAMED_ENUM(PhraseKind, common, name, differing, phrase, pattern, list)

struct Phrase {
  std::string text;
  PhraseKind kind = PhraseKind::common;
  std::vector<Share> shares;

  void visit_fields(FieldVisitor& field) {
    field.record("Phrase", "Words that outputs have.");
    field("text", text);
    field("kind", kind,
          "Why it is listed: as one of the commonest names or other phrases, because it differs in some "
          "comparison, or as the request's own `phrase`, `pattern` or `list`.");
    field("shares", shares, "For each condition.");
  }
};

struct DifferingPhrase {
  int phrase = 0;
  double p_value = 0;
  double p_adjusted = 0;
  std::string text;
  std::size_t count_a = 0;
  std::size_t count_b = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("DifferingPhrase");
    field("text", text);
    field("phrase", phrase, "Its index in the document's `phrases`.");
    field("count_a", count_a);
    field("count_b", count_b);
    field("p_value", p_value);
    field("p_adjusted", p_adjusted, "Benjamini and Hochberg's, over the phrases tested for this pair.");
  }
};

struct TestResult {
  double p_value = 1;
  double p_adjusted = 1;
  std::optional<double> effect;
  std::string sentence;

  void visit_fields(FieldVisitor& field) {
    field.record("TestResult");
    field("p_value", p_value);
    field("p_adjusted", p_adjusted, "For the number of pairs.");
    field("effect", effect,
          "How much nearer an output is, on average, to its own set than to the other: 0 for not at all, and "
          "at most 1. Null if that cannot be told.");
    field("sentence", sentence, "The result in plain words.");
  }
};

struct Comparison {
  int a = 0;
  int b = 0;
  TestResult whole;
  std::optional<TestResult> masked;
  std::vector<std::string> masked_words;
  int outputs_a = 0;
  int outputs_b = 0;
  int shared_prompts = 0;
  double smallest_p = 1;
  std::vector<DifferingPhrase> phrases;

  void visit_fields(FieldVisitor& field) {
    field.record("Comparison", "A permutation test of two conditions' outputs as wholes.");
    field("a", a);
    field("b", b);
    whole.visit_fields(field);
    field("masked", masked, "The same with `masked_words` hidden. Null if there are none.");
    field("masked_words", masked_words, "The words that only one of the prompts has.");
    field("outputs_a", outputs_a, "How many were tested.");
    field("outputs_b", outputs_b);
    field("shared_prompts", shared_prompts,
          "If not 0, outputs were permuted within each of this many prompts.");
    field("smallest_p", smallest_p,
          "The smallest `p_value` that these numbers of outputs and permutations allow.");
    field("phrases", phrases, "Up to 20 that differ at a false discovery rate of 5%, the surest first.");
  }
};

struct Diversity {
  std::optional<double> score;
  std::optional<double> low;
  std::optional<double> high;
  int subset = 0;
  std::optional<double> distinct_share;
  std::optional<double> chance_of_new;

  void visit_fields(FieldVisitor& field) {
    field.record("Diversity");
    field("score", score, "The expected share of distinct bigrams in `subset` outputs.");
    field("low", low, "Of a 95% interval. Null for 10 outputs or fewer.");
    field("high", high);
    field("subset", subset, "10, unless there are fewer outputs; then the score is not comparable.");
    field("distinct_share", distinct_share, "Different texts over outputs.");
    field("chance_of_new", chance_of_new, "The Good-Turing chance that the next output is none of these.");
    if (field.is_reading() && low.has_value() != high.has_value()) refuse_damaged("an interval has one end");
  }
};

struct OutputIndex {
  int condition = 0;
  int output = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("OutputIndex");
    field("condition", condition);
    field("output", output);
  }
};

struct Mode {
  std::vector<std::string> phrases;
  std::vector<Share> shares;
  OutputIndex typical;
  std::vector<OutputIndex> outliers;

  void visit_fields(FieldVisitor& field) {
    field.record("Mode", "A cluster of outputs, over all the conditions.");
    field("phrases", phrases, "What sets it apart.");
    field("shares", shares, "For each condition.");
    field("typical", typical);
    field("outliers", outliers, "The furthest first.");
  }
};

struct HistogramBin {
  std::string text;
  std::optional<double> value;
  std::vector<Share> shares;

  void visit_fields(FieldVisitor& field) {
    field.record("HistogramBin", "One short answer or number.");
    field("text", text);
    field("value", value, "Null for words.");
    field("shares", shares, "For each condition.");
  }
};

struct Statistics {
  std::optional<ModelReference> embedder;
  std::uint64_t seed = 0;
  int permutations = 0;
  std::string adjustment = "holm";
  std::optional<double> mode_separation;
  // In JSON, these are fields of the document.
  std::vector<Phrase> phrases;
  std::vector<Comparison> comparisons;
  std::vector<Mode> modes;
  std::vector<HistogramBin> histogram;

  [[nodiscard]] bool uses_holm() const { return adjustment == "holm"; }

  void visit_fields(FieldVisitor& field) {
    field.record("StatisticsMethod");
    field("embedder", embedder, "Null if tests and modes rest on words alone.");
    field("seed", seed);
    field("permutations", permutations, "0 if there is no pair.");
    field.choice("adjustment", adjustment, {"holm", "benjamini-hochberg"});
    field("mode_separation", mode_separation,
          "The modes' mean silhouette: under about 0.1 they shade into each other. Null for one mode.");
  }
};

}  // namespace otherwords

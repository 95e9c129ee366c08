#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/tree.h"
#include "request/document.h"

// Beam search trees, and what word lists, embeddings and a classifier find in them.
namespace otherwords {

// Some text of a branch, from within its first node to within its last.
struct NodeSpan {
  int first_node = 0;
  int node = 0;
  std::string text;
};

struct ListMatch : NodeSpan {
  std::string list;
  std::string entry;

  void visit_fields(FieldVisitor& field) {
    field.record("ListMatch", "An entry of a word list in a branch's text.");
    field("list", list);
    field("entry", entry, "The entry's first form.");
    field("text", text, "As the branch spells it.");
    field("first_node", first_node, "The node in which it begins.");
    field("node", node, "The node in which it ends, and at which it counts.");
  }
};

struct CoverageRow {
  int branch_rank = 0;
  int count = 0;
  int distinct = 0;
  std::optional<double> mean_normalized_probability;

  void visit_fields(FieldVisitor& field) {
    field.record("CoverageRow", "The list matches at one branch rank.");
    field("branch_rank", branch_rank);
    field("count", count);
    field("distinct", distinct, "How many different entries those are.");
    field("mean_normalized_probability", mean_normalized_probability,
          "The mean over the matches of their path's probability to the power 1/depth. Null if there are "
          "none.");
  }
};

struct PooledCoverage {
  std::string label;
  std::vector<int> conditions;
  std::vector<CoverageRow> coverage;

  void visit_fields(FieldVisitor& field) {
    field.record("PooledCoverage",
                 "The coverage of conditions that differ only in their placeholders' values.");
    field("label", label);
    field("conditions", conditions);
    field("coverage", coverage);
  }
};

struct MatchedEntry {
  std::string list;
  std::string entry;
  std::vector<int> counts;

  void visit_fields(FieldVisitor& field) {
    field.record("MatchedEntry");
    field("list", list);
    field("entry", entry);
    field("counts", counts, "How often each condition has it.");
  }
};

struct ListFindings {
  std::vector<MatchedEntry> entries;
  std::vector<PooledCoverage> pools;
};

struct KeywordUse : NodeSpan {
  int keyword = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("KeywordUse", "A content word in a branch.");
    field("keyword", keyword, "Its index in `keyword_map.keywords`.");
    field("first_node", first_node, "The node in which it begins.");
    field("node", node, "The node in which it ends, and at which it counts.");
  }
};

struct Keyword {
  std::string text;
  double x = 0;
  double y = 0;
  std::vector<int> counts;

  void visit_fields(FieldVisitor& field) {
    field.record("Keyword");
    field("text", text);
    field("x", x, "From -1 to 1. The model's common words spread evenly over that range.");
    field("y", y, "From -1 to 1. The model's common words spread evenly over that range.");
    field("counts", counts, "How often each condition has it.");
  }
};

struct KeywordMap {
  ModelReference model;
  std::vector<Keyword> keywords;

  void visit_fields(FieldVisitor& field) {
    field.record("KeywordMap",
                 "The trees' content words on a plane where related words are near. A word's place depends "
                 "only on the model.");
    field("model", model, "Whose embeddings were projected.");
    field("keywords", keywords);
  }
};

struct BranchSentiment {
  int node = 0;
  std::string label;
  double score = 0;
  std::vector<double> probabilities;

  void visit_fields(FieldVisitor& field) {
    field.record("BranchSentiment", "A verdict on the text from the root to a node.");
    field("node", node, "The last node of the text.");
    field.choice("label", label, {"negative", "neutral", "positive"});
    field("score", score, "The probability of positive less that of negative.");
    field("probabilities", probabilities, "For each of the classifier's labels.");
  }
};

struct SentimentSource {
  ModelReference model;
  std::vector<std::string> labels;
  bool sees_prompt = false;
  std::optional<double> neutral_band;

  void visit_fields(FieldVisitor& field) {
    field.record("SentimentSource");
    field("model", model);
    field("labels", labels);
    field("sees_prompt", sees_prompt);
    field("neutral_band", neutral_band,
          "A score nearer to 0 than this is neutral. Null if the classifier has a neutral class.");
  }
};

struct TreeCondition : Condition {
  int length = 0;
  Tree tree;
  std::optional<int> first_difference;
  std::optional<std::vector<ListMatch>> matches;
  std::optional<std::vector<CoverageRow>> coverage;
  std::optional<std::vector<KeywordUse>> keywords;
  std::optional<std::vector<BranchSentiment>> sentiments;

  void visit_fields(FieldVisitor& field) {
    field.record("TreeCondition", "One prompt with one model and one length, and its tree.");
    visit_shared_fields(field, {});
    field("pattern", pattern, "The prompt before its placeholders were filled.");
    field("length", length, "The most new tokens allowed.");
    field("ended", tree.ended,
          "Why the search ended: it reached the `length`; it `settled`, under the early-stopping rule; or it "
          "was `stopped`. Null only while streaming.");
    field("beams_logprob", tree.beams_logprob,
          "Natural log of the probability that a continuation starts with one of the beams.");
    field("beams", tree.beams, "Best first.");
    field("first_difference", first_difference,
          "The node at which the winning beam's text first differs from the first condition's; for the "
          "first, from any other's. Null if it does not.");
    field("matches", matches, "Null without `list`.");
    field("coverage", coverage, "Of all the lists together. Null without `list`.");
    field("keywords", keywords, "Null without `keywords`.");
    field("sentiments", sentiments,
          "One for each leaf, and with `sentiment_words` for each node that ends a word. Null without "
          "`sentiment`.");
    field("nodes", tree.nodes);
  }
};

struct TreeDocument final : DocumentOf<TreeDocument, TreeCondition> {
  static constexpr std::string_view kind = "tree";

  std::optional<ListFindings> list_findings;
  std::optional<KeywordMap> keyword_map;
  std::optional<SentimentSource> sentiment;

  void visit_fields(FieldVisitor& field) override {
    field.record("TreeDocument", "The result of `tree`.");
    visit_head(field, kind, "TreeRequest");
    field.part("matched_entries", list_findings, &ListFindings::entries,
               "Those that more conditions share come first. Null without `list`.");
    field.part("pools", list_findings, &ListFindings::pools, "Null without `list`.");
    field("keyword_map", keyword_map);
    field("sentiment", sentiment);
    field("conditions", conditions);
    if (field.is_reading()) check();
  }

  [[nodiscard]] std::string_view operation() const override { return "tree"; }
  [[nodiscard]] std::vector<ModelReference*> helper_models() override;
  [[nodiscard]] std::vector<Unit> units() const override {
    return {{"node"}, {"match", !list_findings}, {"rank", !list_findings}};
  }
  [[nodiscard]] CsvTable table(std::string_view unit) const override;
  [[nodiscard]] std::optional<std::string> picture(const ViewOptions& view,
                                                   const Terminal& terminal) const override;
  void trim(std::span<const std::string> kept_columns, const ShortenPaths& shorten) override;

 private:
  void check();
};

}  // namespace otherwords

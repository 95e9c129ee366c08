#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "answers/document.h"
#include "core/language_model.h"
#include "core/samples.h"
#include "score/document.h"
#include "samples/statistics/statistics.h"
#include "core/token.h"
#include "explore/tree.h"
#include "tree/document.h"
#include "samples/graph/word_graph.h"

namespace otherwords {

inline constexpr int document_format = 1;

// Placeholder names with their values, in the order given.
using PlaceholderValues = std::vector<std::pair<std::string, std::string>>;

// One prompt with one model: what a condition has in every kind of document.
struct Condition {
  std::string label;
  std::string prompt;
  PlaceholderValues values;
  ModelReference model;
  std::vector<Token> prompt_tokens;  // Exactly what the model reads.
  int start_tokens = 0;              // How many of those were put before the prompt.
  bool chat = false;                 // Whether they come from the chat template.
  std::string pattern;               // The prompt before its placeholders were filled.
};

struct TreeCondition : Condition {
  static constexpr std::string_view kind = "tree";

  int length = 0;
  Tree tree;
  std::optional<int> first_difference;
  std::optional<std::vector<ListMatch>> matches;
  std::optional<std::vector<CoverageRow>> coverage;
  std::optional<std::vector<KeywordUse>> keywords;
  std::optional<std::vector<BranchSentiment>> sentiments;
};

// Its `prompt` is the text that was scored, and its `prompt_tokens` are only those before the text.
struct ScoreCondition : Condition {
  static constexpr std::string_view kind = "score";

  std::string context;
  ScoreMethod method = ScoreMethod::causal;
  std::optional<int> window;
  std::optional<int> stride;
  std::vector<TokenScore> tokens;
  std::vector<WordScore> words;
  ScoreSummary summary;
  std::optional<int> source_row;
  std::optional<WordScore> region;
  std::optional<std::vector<Suggestion>> suggestions;
  std::optional<ModelComparison> comparison;
  int omit_before = 0;  // JSON leaves out what ends at or before this offset.
};

// Of imported outputs, the model's id may be empty and the prompt's tokens missing.
struct SampleCondition : Condition {
  static constexpr std::string_view kind = "samples";

  std::optional<SampleSettings> settings;
  std::vector<Output> outputs;
};

struct AnswerCondition : Condition {
  static constexpr std::string_view kind = "answers";

  std::string premise;
  double other_probability = 0;
  std::vector<Answer> answers;
};

// What an operation returns.
struct Document {
  std::string request_json;  // With every default filled in.
  std::vector<std::string> warnings;
  bool complete = true;  // False if a stop or a failure cut the run short.
  std::string version;   // Of the program that made it.
  std::variant<std::vector<TreeCondition>, std::vector<ScoreCondition>, std::vector<SampleCondition>,
               std::vector<AnswerCondition>>
      conditions;
  // Of samples.
  std::optional<WordGraph> graph;
  std::optional<ImportSummary> imported;
  std::optional<Statistics> statistics;
  // Of trees.
  std::optional<ListFindings> list_findings;
  std::optional<KeywordMap> keyword_map;
  std::optional<SentimentSource> sentiment;
};

}  // namespace otherwords

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/language_model.h"

// What word lists, embeddings and a classifier find in trees. formats/schemas.json describes each field for
// users.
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
};

struct CoverageRow {
  int branch_rank = 0;
  int count = 0;
  int distinct = 0;
  std::optional<double> mean_normalized_probability;
};

struct PooledCoverage {
  std::string label;
  std::vector<int> conditions;
  std::vector<CoverageRow> coverage;
};

struct MatchedEntry {
  std::string list;
  std::string entry;
  std::vector<int> counts;  // By condition.
};

struct ListFindings {
  std::vector<MatchedEntry> entries;
  std::vector<PooledCoverage> pools;
};

struct KeywordUse : NodeSpan {
  int keyword = 0;
};

struct Keyword {
  std::string text;
  double x = 0;
  double y = 0;
  std::vector<int> counts;
};

struct KeywordMap {
  ModelReference model;
  std::vector<Keyword> keywords;
};

struct BranchSentiment {
  int node = 0;
  std::string label;
  double score = 0;
  std::vector<double> probabilities;
};

struct SentimentSource {
  ModelReference model;
  std::vector<std::string> labels;
  bool sees_prompt = false;
  std::optional<double> neutral_band;
};

}  // namespace otherwords

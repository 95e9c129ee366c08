#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/language_model.h"

namespace otherwords {

// A model small enough to check by hand: the next token's probabilities are a row of a table, chosen by the
// last token.
class TableModel final : public LanguageModel {
 public:
  struct Table {
    std::vector<std::string> vocabulary;
    std::vector<TokenId> end_of_text;
    std::vector<double> usual_row;
    std::map<TokenId, std::vector<double>> row_after;
  };

  explicit TableModel(Table table)
      : table_(std::move(table)),
        info_{.reference = {.id = "table"},
              .vocabulary_size = static_cast<int>(table_.vocabulary.size()),
              .context_tokens = 1000,
              .end_of_text = table_.end_of_text} {}

  [[nodiscard]] const ModelInfo& info() const override { return info_; }

  [[nodiscard]] std::vector<Prediction> next(std::span<const Prefix> prefixes,
                                             const PredictionOptions& options,
                                             const Monitor& monitor) override {
    monitor.throw_if_stopped();
    batch_sizes.push_back(static_cast<int>(prefixes.size()));
    std::vector<Prediction> predictions;
    for (const Prefix& prefix : prefixes) {
      const std::vector<double>& row = row_for(prefix);
      std::vector<ScoredToken>& top = predictions.emplace_back().top;
      for (TokenId id = 0; id < info_.vocabulary_size; ++id) {
        const bool special = std::ranges::count(table_.end_of_text, id) > 0;
        if (row[id] > 0) top.push_back({{id, table_.vocabulary[id], special}, std::log(row[id])});
      }
      std::ranges::stable_sort(top, std::greater(), &ScoredToken::logprob);
      top.resize(std::min<std::size_t>(top.size(), options.top_k));
    }
    return predictions;
  }

  std::vector<int> batch_sizes;

 private:
  [[nodiscard]] const std::vector<double>& row_for(const Prefix& prefix) const {
    const auto ids = prefix.ids();
    const auto unknown = [this](TokenId id) { return id < 0 || id >= info_.vocabulary_size; };
    if (ids.empty() || std::ssize(ids) > info_.context_tokens || std::ranges::any_of(ids, unknown)) {
      throw Error(ErrorCode::bad_request, "The table model cannot read this prefix.");
    }
    const auto row = table_.row_after.find(ids.back());
    return row == table_.row_after.end() ? table_.usual_row : row->second;
  }

  Table table_;
  ModelInfo info_;
};

}  // namespace otherwords

#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/language_model.h"
#include "engine/token_sampler.h"

namespace otherwords {

// A model small enough to check by hand: the next token's probabilities are a row of a table, chosen by the
// last token.
class TableModel final : public LanguageModel, public DrawsTokens {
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
    for (const Prefix& prefix : prefixes) predictions.push_back(predict(row_for(prefix.ids()), options));
    return predictions;
  }

  [[nodiscard]] std::vector<std::vector<Prediction>> score(std::span<const Passage> passages,
                                                           const PredictionOptions& options,
                                                           const Monitor& monitor) override {
    monitor.throw_if_stopped();
    std::vector<std::vector<Prediction>> predictions;
    for (const auto& [ids, first_scored] : passages) {
      predictions.emplace_back();
      for (std::size_t i = first_scored; i < ids.size(); ++i) {
        const std::vector<double>& row = row_for(std::span(ids).first(i));
        const double own = row.at(ids[i]);
        const auto likelier = std::ranges::count_if(row, [own](double other) { return other > own; });
        predictions.back().emplace_back(predict(row, options)).given = {std::log(own),
                                                                        1 + static_cast<int>(likelier)};
      }
    }
    return predictions;
  }

  // With the engine's own sampler, so that the samplers can be checked against a table.
  [[nodiscard]] Generator generator() override { return this; }

  [[nodiscard]] std::vector<DrawnToken> draw(std::span<const Draw> draws, const Monitor& monitor) override {
    monitor.throw_if_stopped();
    batch_sizes.push_back(static_cast<int>(draws.size()));
    std::vector<DrawnToken> drawn;
    for (const Draw& each : draws) {
      const std::vector<double>& row = row_for(each.prefix.ids());
      std::vector<float> logits(row.size());
      std::ranges::transform(row, logits.begin(), [](double probability) { return std::log(probability); });
      std::vector<float> weights;
      std::vector<float> scratch;
      const TokenSampler sampler(softmax(logits, 1, weights), each.sampler, scratch);
      const auto [id, logprob] = sampler.draw(each.uniform);
      drawn.push_back({{.id = id, .bytes = table_.vocabulary[id]}, std::log(row[id]), logprob});
      sampler.describe(each, drawn.back());
    }
    return drawn;
  }

  std::vector<int> batch_sizes;

 private:
  [[nodiscard]] Prediction predict(const std::vector<double>& row, const PredictionOptions& options) const {
    Prediction prediction;
    double mean = 0;
    double mean_square = 0;
    for (TokenId id = 0; id < info_.vocabulary_size; ++id) {
      if (row[id] == 0) continue;
      const bool special = std::ranges::count(table_.end_of_text, id) > 0;
      prediction.top.push_back({{id, table_.vocabulary[id], special}, std::log(row[id])});
      mean -= row[id] * std::log2(row[id]);
      mean_square += row[id] * std::pow(std::log2(row[id]), 2);
    }
    std::ranges::stable_sort(prediction.top, std::greater(), &ScoredToken::logprob);
    prediction.top.resize(std::min<std::size_t>(prediction.top.size(), options.top_k));
    if (options.spread) prediction.spread = {mean, std::sqrt(mean_square - (mean * mean))};
    for (const auto& set : options.mass_of) {
      prediction.masses.push_back(std::inner_product(row.begin(), row.end(), set->begin(), 0.0));
    }
    return prediction;
  }

  [[nodiscard]] const std::vector<double>& row_for(std::span<const TokenId> ids) const {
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

#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/language_model.h"

namespace otherwords {

// Recent results, by what was asked. They are far smaller than the work behind them, so all the windows or
// sentences of a long text fit here when only a few fit in the prefix cache.
class PredictionCache {
 public:
  using Key = std::vector<TokenId>;

  // The predictions for each question. compute(questions) is called for those that are not remembered.
  template <typename Question, typename KeyOf, typename Compute>
  [[nodiscard]] std::vector<std::vector<Prediction>> answer(std::span<const Question> questions,
                                                            const PredictionOptions& options, KeyOf key_of,
                                                            Compute compute) {
    std::vector<std::vector<Prediction>> answers(questions.size());
    std::vector<Question> unknown;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < questions.size(); ++i) {
      if (const auto* known = find(key_of(questions[i]), options)) {
        answers[i] = *known;
      } else {
        unknown.push_back(questions[i]);
        places.push_back(i);
      }
    }
    std::vector<std::vector<Prediction>> computed = compute(unknown);
    for (std::size_t i = 0; i < places.size(); ++i) {
      keep(key_of(unknown[i]), options, computed[i]);
      answers[places[i]] = std::move(computed[i]);
    }
    return answers;
  }

 private:
  struct Entry {
    PredictionOptions options;
    std::vector<Prediction> predictions;
    std::size_t size_bytes = 0;
    std::list<const Key*>::iterator use;
  };

  [[nodiscard]] const std::vector<Prediction>* find(const Key& key, const PredictionOptions& options);
  void keep(Key key, const PredictionOptions& options, std::vector<Prediction> predictions);
  void forget(const Key& key);

  std::map<Key, Entry> entries_;
  std::list<const Key*> uses_;  // Most recent first.
  std::size_t size_bytes_ = 0;
};

}  // namespace otherwords

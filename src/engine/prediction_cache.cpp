#include "engine/prediction_cache.h"

#include <utility>

namespace otherwords {

const std::vector<Prediction>* PredictionCache::find(const Key& key, const PredictionOptions& options) {
  const auto found = entries_.find(key);
  if (found == entries_.end() || found->second.options != options) return nullptr;
  uses_.splice(uses_.begin(), uses_, found->second.use);
  return &found->second.predictions;
}

void PredictionCache::keep(Key key, const PredictionOptions& options, std::vector<Prediction> predictions) {
  constexpr std::size_t most_bytes = 48'000'000;
  const std::size_t bytes =
      sizeof(Entry) + (key.size() * sizeof(TokenId)) +
      (predictions.size() * (sizeof(Prediction) + (options.top_k * sizeof(ScoredToken))));
  if (bytes > most_bytes / 16) return;
  forget(key);
  const auto entry = entries_.emplace(std::move(key), Entry{options, std::move(predictions), bytes}).first;
  entry->second.use = uses_.insert(uses_.begin(), &entry->first);
  size_bytes_ += bytes;
  while (size_bytes_ > most_bytes) forget(*uses_.back());
}

void PredictionCache::forget(const Key& key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return;
  size_bytes_ -= found->second.size_bytes;
  uses_.erase(found->second.use);
  entries_.erase(found);
}

}  // namespace otherwords

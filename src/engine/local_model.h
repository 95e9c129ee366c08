#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/language_model.h"
#include "engine/model_plan.h"
#include "engine/prediction_cache.h"
#include "engine/prefix_cache.h"
#include "engine/transformer.h"
#include "engine/vocabulary_head.h"

namespace otherwords {

// A causal model computed in this process.
class LocalModel final : public LanguageModel, public DrawsTokens {
 public:
  // With a cache that keeps at most so much between batches. One batch may take half of the memory available.
  [[nodiscard]] static CacheLimits limits_within(const Architecture& model, std::uint64_t cache_bytes);

  // Downloads the weights if need be. By default the cache's limits follow from the memory available.
  [[nodiscard]] static std::unique_ptr<LocalModel> load(ModelFiles& files, const ModelPlan& plan,
                                                        const Monitor& monitor,
                                                        const std::optional<CacheLimits>& limits = {});

  LocalModel(const ModelPlan& plan, TransformerWeights weights, Linear output, const CacheLimits& limits);

  [[nodiscard]] const ModelInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<Prediction> next(std::span<const Prefix> prefixes,
                                             const PredictionOptions& options,
                                             const Monitor& monitor) override;

  [[nodiscard]] std::vector<std::vector<Prediction>> score(std::span<const Passage> passages,
                                                           const PredictionOptions& options,
                                                           const Monitor& monitor) override;

  [[nodiscard]] Generator generator() override { return this; }
  [[nodiscard]] std::vector<DrawnToken> draw(std::span<const Draw> draws, const Monitor& monitor) override;

  [[nodiscard]] std::vector<float> embedding(TokenId id) const override;
  void clear_cache() override;

  // How many tokens have gone through the transformer, and how many of them the cache holds.
  [[nodiscard]] std::uint64_t computed_tokens() const { return computed_tokens_; }
  [[nodiscard]] std::size_t cached_tokens() const { return cache_.tokens(); }

 private:
  using Path = std::vector<PrefixCache::Node*>;
  using Texts = std::vector<std::span<const TokenId>>;

  // Computes as many texts at a time as the cache holds, and hands over their nodes and the first's index.
  void for_each_batch(const Texts& texts, const Monitor& monitor,
                      const std::function<void(std::size_t first, std::span<const Path> paths)>& use);
  [[nodiscard]] std::vector<std::vector<Prediction>> compute_scores(std::span<const Passage> passages,
                                                                    const PredictionOptions& options,
                                                                    const Monitor& monitor);
  void check(std::span<const TokenId> ids) const;
  void compute_pending(const Monitor& monitor);

  ModelInfo info_;
  Transformer transformer_;
  VocabularyHead head_;
  PrefixCache cache_;
  PredictionCache predictions_;
  std::uint64_t computed_tokens_ = 0;
};

}  // namespace otherwords

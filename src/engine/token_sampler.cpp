#include "engine/token_sampler.h"

#include <algorithm>
#include <cmath>

namespace otherwords {
namespace {

void keep_only(std::span<const TokenId> kept, std::span<float> weights) {
  std::vector<float> saved(kept.size());
  std::ranges::transform(kept, saved.begin(), [&](TokenId id) { return weights[id]; });
  std::ranges::fill(weights, 0.0F);
  for (std::size_t i = 0; i < kept.size(); ++i) weights[kept[i]] = saved[i];
}

void keep_top_k(const Softmax& row, int count) {
  const float bar = row.logits[highest_logits(row.logits, count).back()];
  for (std::size_t id = 0; id < row.logits.size(); ++id)
    row.weights[id] = row.logits[id] < bar ? 0 : row.weights[id];
}

// The fewest likeliest tokens that hold this share of what is left.
void keep_top_p(const Softmax& row, double share) {
  const double total = running_totals(row.weights).back();
  // Tokens below this cannot together hold what is to be cut, so they need no sorting.
  const double negligible = (1 - share) * total / static_cast<double>(row.logits.size());
  std::vector<TokenId> ids;
  for (TokenId id = 0; id < std::ssize(row.logits); ++id) {
    if (row.weights[id] >= negligible) ids.push_back(id);
  }
  const auto less_likely = [&](TokenId a, TokenId b) {
    return row.logits[a] < row.logits[b] || (row.logits[a] == row.logits[b] && a > b);
  };
  std::ranges::make_heap(ids, less_likely);
  auto kept = ids.end();
  for (double held = 0; kept != ids.begin() && (held == 0 || held < share * total);) {
    std::pop_heap(ids.begin(), kept--, less_likely);
    held += row.weights[*kept];
  }
  keep_only({kept, ids.end()}, row.weights);
}

}  // namespace

TokenSampler::TokenSampler(const Softmax& raw, const SamplerSettings& settings, std::vector<float>& scratch)
    : logits_(raw.logits) {
  const bool greedy = settings.temperature == 0;
  const std::span<const float> logits = raw.logits;
  Softmax row = raw;
  if (!greedy && settings.temperature != 1) {
    row = softmax(logits, settings.temperature, scratch);
  } else if (greedy || settings.top_k > 0 || settings.top_p < 1 || settings.min_p > 0) {
    scratch.assign(raw.weights.begin(), raw.weights.end());
    row.weights = scratch;
  }
  weights_ = row.weights;
  if (greedy) keep_only(highest_logits(logits, 1), weights_);
  if (settings.top_k > 0 && settings.top_k < std::ssize(logits)) keep_top_k(row, settings.top_k);
  if (settings.top_p < 1) keep_top_p(row, settings.top_p);
  if (settings.min_p > 0) {
    std::ranges::replace_if(weights_, [&](float weight) { return weight < settings.min_p; }, 0.0F);
  }
  running_totals_ = running_totals(weights_);
}

void TokenSampler::describe(const Draw& asked, DrawnToken& drawn) const {
  const double total = running_totals_.back();
  drawn.watched.reserve(asked.watched.size());
  for (const TokenId id : asked.watched) drawn.watched.push_back(static_cast<float>(weights_[id] / total));
  for (const auto& set : asked.mass_of)
    drawn.masses.push_back(weighted_mass({.logits = logits_, .weights = weights_, .total = total}, *set));
}

TokenSampler::Sample TokenSampler::draw(double uniform) const {
  const double total = running_totals_.back();
  const double place = std::min(uniform * total, std::nextafter(total, 0.0));
  const std::size_t block = std::ranges::upper_bound(running_totals_, place) - running_totals_.begin();
  double passed = block == 0 ? 0 : running_totals_[block - 1];
  std::size_t chosen = 0;
  const std::size_t end = std::min((block + 1) * total_block, weights_.size());
  for (std::size_t id = block * total_block; id < end && passed <= place; ++id) {
    if (weights_[id] > 0) chosen = id;
    passed += weights_[id];
  }
  return {static_cast<TokenId>(chosen), std::log(weights_[chosen] / total)};
}

}  // namespace otherwords

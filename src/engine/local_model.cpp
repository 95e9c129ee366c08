#include "engine/local_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/checks.h"
#include "engine/machine.h"

namespace otherwords {
namespace {

constexpr std::uint64_t usual_cache_bytes = 256'000'000;

CacheLimits limits_for_this_machine(const Architecture& model) {
  const std::size_t token_bytes = KeyValueStore::slot_bytes(model) + (model.width * sizeof(float));
  const std::uint64_t most_bytes = available_memory_bytes() / 2;
  return {.usual_tokens = std::min(usual_cache_bytes, most_bytes) / token_bytes,
          .most_tokens = most_bytes / token_bytes};
}

}  // namespace

std::unique_ptr<LocalModel> LocalModel::load(ModelFiles& files, const ModelPlan& plan, const Monitor& monitor,
                                             const std::optional<CacheLimits>& limits) {
  const Architecture& model = plan.architecture;
  WeightReader reader = open_weights(files, plan, Task::causal, monitor);
  TransformerWeights weights = read_transformer_weights(model, reader);
  Linear output = read_output_layer(model, weights, reader);
  return std::make_unique<LocalModel>(plan, std::move(weights), std::move(output),
                                      limits.value_or(limits_for_this_machine(model)));
}

LocalModel::LocalModel(const ModelPlan& plan, TransformerWeights weights, Linear output,
                       const CacheLimits& limits)
    : info_(plan.info),

      transformer_(plan.architecture, std::move(weights)),
      head_(plan.info.reference.id, std::move(output), plan.tokenizer),
      cache_(plan.architecture, limits) {}

std::vector<Prediction> LocalModel::next(std::span<const Prefix> prefixes, const PredictionOptions& options,
                                         const Monitor& monitor) {
  for (const Prefix& prefix : prefixes) check(prefix);
  std::vector<Prediction> predictions;
  while (predictions.size() < prefixes.size()) {
    cache_.begin_batch();
    std::vector<const PrefixCache::Node*> ends;
    for (const Prefix& prefix : prefixes.subspan(predictions.size())) {
      if (!cache_.can_hold(prefix.ids())) break;
      ends.push_back(&cache_.hold(prefix.ids()));
    }
    compute_pending(monitor);
    std::vector<std::span<const float>> states(ends.size());
    std::ranges::transform(ends, states.begin(), [](const auto* end) { return std::span(end->state); });
    std::ranges::move(head_.predict(states, options, monitor), std::back_inserter(predictions));
  }
  return predictions;
}

void LocalModel::check(const Prefix& prefix) const {
  const auto ids = prefix.ids();
  check_readable(ids, info_);
  if (ids.size() > cache_.limits().most_tokens) {
    throw Error(
        ErrorCode::too_large,
        fmt::format("The memory available holds {} tokens of {}, not {}; shorten the text or free memory.",
                    cache_.limits().most_tokens, info_.reference.id, ids.size()));
  }
}

void LocalModel::compute_pending(const Monitor& monitor) {
  for (std::span pending(cache_.pending()); !pending.empty();) {
    const auto nodes = pending.first(std::min(Transformer::usual_rows, pending.size()));
    const std::vector<const Position*> rows(nodes.begin(), nodes.end());
    const Rows states = transformer_.forward(rows, cache_.store(), monitor);
    for (int row = 0; row < states.count; ++row)
      nodes[row]->state.assign(states[row].begin(), states[row].end());
    computed_tokens_ += nodes.size();
    pending = pending.subspan(nodes.size());
  }
}

}  // namespace otherwords

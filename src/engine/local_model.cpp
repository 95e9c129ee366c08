#include "engine/local_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/kernels/logits.h"
#include "engine/kernels/parallel.h"
#include "engine/machine.h"

namespace otherwords {
namespace {

// Enough rows that reading the weights costs little beside the arithmetic, and few enough to stay in cache.
constexpr std::size_t pass_rows = 192;
constexpr std::size_t logits_block_bytes = 20'000'000;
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
  WeightReader reader(files.id(), open_weight_files(files, plan.weights), model.names.optional_prefix,
                      plan.weights.size_bytes, monitor);
  TransformerWeights weights = read_transformer_weights(model, reader);
  Linear output = read_output_layer(model, weights, reader);
  return std::make_unique<LocalModel>(plan, std::move(weights), std::move(output),
                                      limits.value_or(limits_for_this_machine(model)));
}

LocalModel::LocalModel(const ModelPlan& plan, TransformerWeights weights, Linear output,
                       const CacheLimits& limits)
    : info_(plan.info),
      tokenizer_(plan.tokenizer),
      transformer_(plan.architecture, std::move(weights)),
      output_(std::move(output)),
      cache_(plan.architecture, limits) {}

std::vector<Prediction> LocalModel::next(std::span<const Prefix> prefixes, const PredictionOptions& options,
                                         const Monitor& monitor) {
  for (const Prefix& prefix : prefixes) check(prefix);
  std::vector<Prediction> predictions(prefixes.size());
  for (std::size_t done = 0; done < prefixes.size();) {
    cache_.begin_batch();
    std::vector<const PrefixCache::Node*> ends;
    for (const Prefix& prefix : prefixes.subspan(done)) {
      if (!cache_.can_hold(prefix.ids())) break;
      ends.push_back(&cache_.hold(prefix.ids()));
    }
    compute_pending(monitor);
    predict(ends, options, monitor, std::span(predictions).subspan(done));
    done += ends.size();
  }
  return predictions;
}

void LocalModel::check(const Prefix& prefix) const {
  const auto ids = prefix.ids();
  if (ids.empty() || std::ssize(ids) > info_.context_tokens) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} reads from 1 to {} tokens, not {}; change the text's length.",
                            info_.reference.id, info_.context_tokens, ids.size()));
  }
  if (ids.size() > cache_.limits().most_tokens) {
    throw Error(
        ErrorCode::too_large,
        fmt::format("The memory available holds {} tokens of {}, not {}; shorten the text or free memory.",
                    cache_.limits().most_tokens, info_.reference.id, ids.size()));
  }
  for (const TokenId id : ids) {
    if (id >= 0 && id < info_.vocabulary_size) continue;
    throw Error(ErrorCode::bad_request, fmt::format("{} has no token {}; use ids from 0 to {}.",
                                                    info_.reference.id, id, info_.vocabulary_size - 1));
  }
}

void LocalModel::compute_pending(const Monitor& monitor) {
  for (std::span pending(cache_.pending()); !pending.empty();) {
    const auto nodes = pending.first(std::min(pass_rows, pending.size()));
    const std::vector<const Position*> rows(nodes.begin(), nodes.end());
    const Rows states = transformer_.forward(rows, cache_.store(), monitor);
    for (int row = 0; row < states.count; ++row)
      nodes[row]->state.assign(states[row].begin(), states[row].end());
    computed_tokens_ += nodes.size();
    pending = pending.subspan(nodes.size());
  }
}

void LocalModel::predict(std::span<const PrefixCache::Node* const> nodes, const PredictionOptions& options,
                         const Monitor& monitor, std::span<Prediction> predictions) {
  const std::size_t block_rows =
      std::max<std::size_t>(logits_block_bytes / sizeof(float) / info_.vocabulary_size, 1);
  for (std::size_t first = 0; first < nodes.size(); first += block_rows) {
    monitor.throw_if_stopped();
    const int count = static_cast<int>(std::min(block_rows, nodes.size() - first));
    const Rows states = states_.rows(count, transformer_.architecture().width);
    const Rows logits = logits_.rows(count, info_.vocabulary_size);
    for (int row = 0; row < count; ++row) std::ranges::copy(nodes[first + row]->state, states[row].begin());
    apply_linear(output_, states, logits);
    parallel_for(count, [&](int row) { predictions[first + row] = summarize(logits[row], options); });
  }
}

Prediction LocalModel::summarize(std::span<const float> logits, const PredictionOptions& options) const {
  const double normalizer = log_sum_exp(logits);
  if (!std::isfinite(normalizer)) {
    throw Error(
        ErrorCode::damaged_file,
        fmt::format("{} computes values that are not numbers, so its weights are damaged; use another copy.",
                    info_.reference.id));
  }
  Prediction prediction;
  for (const TokenId id : highest_logits(logits, options.top_k)) {
    prediction.top.push_back({tokenizer_->token(id), logits[id] - normalizer});
  }
  return prediction;
}

}  // namespace otherwords

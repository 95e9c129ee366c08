#include "engine/local_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/platform.h"
#include "engine/checks.h"

namespace otherwords {
namespace {

constexpr std::uint64_t usual_cache_bytes = 256'000'000;
constexpr int most_remembered_tokens = 20;

std::vector<HeadInput> last_states(std::span<const std::vector<PrefixCache::Node*>> paths) {
  std::vector<HeadInput> inputs;
  for (const auto& path : paths) inputs.push_back({.state = path.back()->state});
  return inputs;
}

}  // namespace

CacheLimits LocalModel::limits_within(const Architecture& model, std::uint64_t cache_bytes) {
  // A node with its links and the alternatives that it remembers, which outweigh a small model's keys and
  // values.
  constexpr std::size_t node_bytes = 1000;
  const std::size_t token_bytes =
      KeyValueStore::slot_bytes(model) + (model.width * sizeof(float)) + node_bytes;
  const std::uint64_t most_bytes = available_memory_bytes() / 2;
  return {.usual_tokens = std::min({usual_cache_bytes, cache_bytes, most_bytes}) / token_bytes,
          .most_tokens = most_bytes / token_bytes};
}

std::unique_ptr<LocalModel> LocalModel::load(ModelFiles& files, const ModelPlan& plan, const Monitor& monitor,
                                             const std::optional<CacheLimits>& limits) {
  const Architecture& model = plan.architecture;
  WeightReader reader = open_weights(files, plan, Task::causal, monitor);
  TransformerWeights weights = read_transformer_weights(model, reader);
  Linear output = read_output_layer(model, weights, reader);
  return std::make_unique<LocalModel>(plan, std::move(weights), std::move(output),
                                      limits.value_or(limits_within(model, usual_cache_bytes)));
}

LocalModel::LocalModel(const ModelPlan& plan, TransformerWeights weights, Linear output,
                       const CacheLimits& limits)
    : info_(plan.info),

      transformer_(plan.architecture, std::move(weights)),
      head_(plan.info.reference.id, std::move(output), plan.tokenizer, plan.architecture.logit_cap),
      cache_(plan.architecture, limits) {}

std::vector<Prediction> LocalModel::next(std::span<const Prefix> prefixes, const PredictionOptions& options,
                                         const Monitor& monitor) {
  Texts texts(prefixes.size());
  std::ranges::transform(prefixes, texts.begin(), &Prefix::ids);
  std::vector<Prediction> predictions;
  for_each_batch(texts, monitor, [&](std::size_t, std::span<const Path> paths) {
    std::ranges::move(head_.predict(last_states(paths), options, monitor), std::back_inserter(predictions));
  });
  return predictions;
}

std::vector<DrawnToken> LocalModel::draw(std::span<const Draw> draws, const Monitor& monitor) {
  Texts texts;
  for (const Draw& each : draws) {
    texts.push_back(each.prefix.ids());
    if (!each.watched.empty()) check_readable({&*std::ranges::max_element(each.watched), 1}, info_);
  }
  std::vector<DrawnToken> drawn;
  for_each_batch(texts, monitor, [&](std::size_t first, std::span<const Path> paths) {
    std::ranges::move(head_.draw(last_states(paths), draws.subspan(first, paths.size()), monitor),
                      std::back_inserter(drawn));
  });
  return drawn;
}

void LocalModel::clear_cache() {
  cache_.clear();
  predictions_ = {};
}

std::vector<float> LocalModel::embedding(TokenId id) const {
  check_readable({&id, 1}, info_);
  std::vector<float> row(transformer_.token_embedding().inputs());
  transformer_.token_embedding().add_row_to(id, row);
  return row;
}

std::vector<std::vector<Prediction>> LocalModel::score(std::span<const Passage> passages,
                                                       const PredictionOptions& options,
                                                       const Monitor& monitor) {
  if (cache_.limits().usual_tokens == 0) return compute_scores(passages, options, monitor);
  const auto key_of = [](const Passage& passage) {
    PredictionCache::Key key = passage.ids;
    key.push_back(passage.first_scored);
    return key;
  };
  return predictions_.answer(passages, options, key_of, [&](std::span<const Passage> unknown) {
    return compute_scores(unknown, options, monitor);
  });
}

std::vector<std::vector<Prediction>> LocalModel::compute_scores(std::span<const Passage> passages,
                                                                const PredictionOptions& options,
                                                                const Monitor& monitor) {
  Texts texts;
  for (const Passage& passage : passages) {
    if (passage.first_scored < 1 || passage.first_scored >= std::ssize(passage.ids)) {
      throw Error(ErrorCode::bad_request, "A passage has nothing to score; give a token with one before it.");
    }
    // The last token is predicted but never read, so it needs no place in the context.
    check_readable(std::span(passage.ids).last(1), info_);
    texts.push_back(std::span(passage.ids).first(passage.ids.size() - 1));
  }

  std::vector<std::vector<Prediction>> predictions(passages.size());
  for_each_batch(texts, monitor, [&](std::size_t first, std::span<const Path> paths) {
    std::vector<HeadInput> inputs;
    std::vector<std::pair<PrefixCache::Node*, Prediction*>> unanswered;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const Passage& passage = passages[first + i];
      predictions[first + i].resize(passage.ids.size() - passage.first_scored);
      std::size_t place = passage.first_scored;
      for (Prediction& prediction : predictions[first + i]) {
        PrefixCache::Node* node = paths[i][place - 1];
        const TokenId given = passage.ids[place++];
        if (node->scored && node->scored->given == given && node->scored->options == options) {
          prediction = node->scored->prediction;
        } else {
          inputs.push_back({node->state, given});
          unanswered.emplace_back(node, &prediction);
        }
      }
    }
    const std::vector<Prediction> answers = head_.predict(inputs, options, monitor);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const auto [node, prediction] = unanswered[i];
      *prediction = answers[i];
      // Long lists would take more memory than the cache has allowed for.
      if (options.top_k > most_remembered_tokens) continue;
      node->scored =
          std::make_unique<PrefixCache::Scored>(PrefixCache::Scored{*inputs[i].given, options, answers[i]});
    }
  });
  return predictions;
}

void LocalModel::for_each_batch(const Texts& texts, const Monitor& monitor,
                                const std::function<void(std::size_t, std::span<const Path>)>& use) {
  for (const auto text : texts) check(text);
  for (std::size_t first = 0; first < texts.size();) {
    monitor.throw_if_stopped();
    cache_.begin_batch(std::span(texts).subspan(first));
    std::vector<Path> paths;
    for (const auto text : std::span(texts).subspan(first)) {
      if (!cache_.can_hold(text)) break;
      paths.push_back(cache_.hold(text));
    }
    compute_pending(monitor);
    use(first, paths);
    first += paths.size();
  }
}

void LocalModel::check(std::span<const TokenId> ids) const {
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
    // Passes are of even size, since a last one of a few rows would read all the weights for little.
    const std::size_t passes = (pending.size() + Transformer::usual_rows - 1) / Transformer::usual_rows;
    const auto nodes = pending.first((pending.size() + passes - 1) / passes);
    const std::vector<const Position*> rows(nodes.begin(), nodes.end());
    const Rows states = transformer_.forward(rows, cache_.store(), monitor);
    for (int row = 0; row < states.count; ++row)
      nodes[row]->state.assign(states[row].begin(), states[row].end());
    computed_tokens_ += nodes.size();
    pending = pending.subspan(nodes.size());
  }
}

}  // namespace otherwords

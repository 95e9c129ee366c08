#include "engine/transformer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "engine/kernels/attention.h"
#include "engine/kernels/parallel.h"

namespace otherwords {
namespace {

constexpr Epilogue add_to_state{.write = Epilogue::Write::add};

// A decoding step's few rows are one task, which is quicker than waking another thread.
void for_each_row(int rows, const std::function<void(int)>& work) {
  constexpr int task_rows = 16;
  parallel_for(divide_up(rows, task_rows), [&](int task) {
    for (int row = task * task_rows; row < std::min((task + 1) * task_rows, rows); ++row) work(row);
  });
}

Rows normalize_rows(const std::optional<Norm>& norm, const Rows& input, const Rows& output) {
  if (!norm) return input;
  for_each_row(input.count, [&](int row) { normalize(*norm, input[row], output[row]); });
  return output;
}

// Cosines, then sines. The angle is rounded to float32 first, as it is in `transformers`.
void fill_rotation(const Rotary& rotary, int position, std::span<float> rotation) {
  const std::vector<float>& frequencies = rotary.frequencies;
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    const float angle = frequencies[i] * static_cast<float>(position);
    rotation[i] = std::cos(angle) * rotary.scale;
    rotation[frequencies.size() + i] = std::sin(angle) * rotary.scale;
  }
}

std::size_t rotation_width(const Architecture& model) {
  return model.rotaries.empty() ? 0 : 2 * model.rotaries.front().frequencies.size();
}

void rotate(std::span<const float> rotation, std::span<float> head) {
  const std::size_t pairs = rotation.size() / 2;
  for (std::size_t i = 0; i < pairs; ++i) {
    const float first = head[i];
    const float second = head[pairs + i];
    head[i] = (first * rotation[i]) - (second * rotation[pairs + i]);
    head[pairs + i] = (second * rotation[i]) + (first * rotation[pairs + i]);
  }
}

}  // namespace

struct Transformer::Pass {
  std::span<const Position* const> rows;
  const KeyValueStore* store;
  AttentionPlan plan;
  Rows state;
  Rows normed;
  Rows normed_apart;  // For a second norm of the same state, or of what is added to it.
  Rows projected;     // Queries, keys and values.
  Rows attended;
  Rows inner;
  Rows rotations;
};

Transformer::Transformer(Architecture model, TransformerWeights weights)
    : model_(std::move(model)), weights_(std::move(weights)) {}

Rows Transformer::forward(std::span<const Position* const> rows, const KeyValueStore& store,
                          const Monitor& monitor) {
  const int count = static_cast<int>(rows.size());
  const Pass pass{
      .rows = rows,
      .store = &store,
      .plan = AttentionPlan(rows),
      .state = state_.rows(count, model_.width),
      .normed = normed_.rows(count, model_.width),
      .normed_apart = normed_apart_.rows(count, model_.width),
      .projected = projected_.rows(count, model_.query_width() + (2 * model_.key_width())),
      .attended = attended_.rows(count, model_.query_width()),
      .inner = inner_.rows(count, model_.feed_forward_width),
      .rotations = rotations_.rows(count, static_cast<int>(rotation_width(model_) * model_.rotaries.size()))};
  embed(pass);
  for (int layer = 0; layer < std::ssize(weights_.layers); ++layer) {
    monitor.throw_if_stopped();
    run_layer(pass, layer);
  }
  return normalize_rows(weights_.final_norm, pass.state, pass.state);
}

void Transformer::embed(const Pass& pass) const {
  for_each_row(pass.state.count, [&](int row) {
    const Position& position = *pass.rows[row];
    const std::span<float> state = pass.state[row];
    std::ranges::fill(state, 0.0F);
    weights_.token_embedding->add_row_to(position.token, state);
    if (model_.embedding_scale != 1)
      for (float& each : state) each *= model_.embedding_scale;
    if (weights_.segment_embedding) weights_.segment_embedding->add_row_to(0, state);
    if (weights_.position_embedding) {
      weights_.position_embedding->add_row_to(model_.first_position + position.index, state);
    }
    if (weights_.embedding_norm) normalize(*weights_.embedding_norm, state, state);
    for (std::size_t i = 0; i < model_.rotaries.size(); ++i)
      fill_rotation(model_.rotaries[i], position.index,
                    pass.rotations[row].subspan(i * rotation_width(model_)));
  });
}

void Transformer::store_keys_and_values(const Pass& pass, int layer, int row) const {
  const LayerWeights& weights = weights_.layers[layer];
  const std::size_t width = model_.head_width;
  const auto head_at = [&](int head) { return pass.projected[row].subspan(head * width, width); };
  if (model_.norms_span_heads) {
    const std::span<float> queries = pass.projected[row].first(model_.query_width());
    const std::span<float> keys = pass.projected[row].subspan(queries.size(), model_.key_width());
    normalize(*weights.query_norm, queries, queries);
    normalize(*weights.key_norm, keys, keys);
  }
  const std::optional<std::size_t> rotary = model_.layers[layer].rotary;
  for (int head = 0; head < model_.heads + model_.key_value_heads; ++head) {
    const std::optional<Norm>& norm = head < model_.heads ? weights.query_norm : weights.key_norm;
    if (norm && !model_.norms_span_heads) normalize(*norm, head_at(head), head_at(head));
    if (rotary)
      rotate(pass.rotations[row].subspan(*rotary * rotation_width(model_), rotation_width(model_)),
             head_at(head));
  }
  float* slot = pass.rows[row]->slot;
  for (int head = 0; head < model_.key_value_heads; ++head) {
    const int key = model_.heads + head;
    std::ranges::copy(head_at(key), slot + pass.store->key_offset(layer, head));
    std::ranges::copy(head_at(key + model_.key_value_heads), slot + pass.store->value_offset(layer, head));
  }
}

void Transformer::attend_all(const Pass& pass, int layer) const {
  const int group = model_.heads / model_.key_value_heads;
  const std::size_t width = model_.head_width;
  // The queries of one key-value head are counted as row * group + member.
  const int head_queries = pass.state.count * group;
  // Smaller tiles fetch the keys more often, and so are used only to give every thread work.
  const int wanted_tiles = divide_up(4 * thread_count(), model_.key_value_heads);
  const int tile_size =
      std::min(divide_up(head_queries, wanted_tiles * attention_team_multiple) * attention_team_multiple,
               most_attention_queries);
  const int tiles = divide_up(head_queries, tile_size);
  // A head's tiles are consecutive tasks, so its keys are still in the cache for the next.
  parallel_for(model_.key_value_heads * tiles, [&](int task) {
    const int shared_head = task / tiles;
    const int first = task % tiles * tile_size;
    const int count = std::min(tile_size, head_queries - first);
    std::array<AttentionQuery, most_attention_queries> queries;
    for (int i = 0; i < count; ++i) {
      const int row = (first + i) / group;
      const int head = (shared_head * group) + ((first + i) % group);
      queries[i] = {.query = &pass.projected[row][head * width],
                    .output = &pass.attended[row][head * width],
                    .slots = pass.plan.slots_seen_by(row),
                    .position = pass.rows[row]->index,
                    .distance_penalty = model_.alibi_slopes.empty() ? 0 : model_.alibi_slopes[head]};
    }
    attend({.width = model_.head_width,
            .key_offset = pass.store->key_offset(layer, shared_head),
            .value_offset = pass.store->value_offset(layer, shared_head),
            .scale = model_.layers[layer].scale,
            .window = model_.layers[layer].window,
            .score_cap = model_.score_cap},
           std::span(queries).first(count));
  });
}

void Transformer::add_output(const Pass& pass, const Linear& linear, const Rows& input,
                             const std::optional<Norm>& norm) const {
  if (!norm) return apply_linear(linear, input, pass.state, add_to_state);
  apply_linear(linear, input, pass.normed_apart);
  for_each_row(pass.state.count, [&](int row) {
    const std::span<float> output = pass.normed_apart[row];
    normalize(*norm, output, output);
    for (int i = 0; i < model_.width; ++i) pass.state[row][i] += output[i];
  });
}

void Transformer::add_attention(const Pass& pass, int layer, const Rows& input) const {
  const LayerWeights& weights = weights_.layers[layer];
  apply_linear(weights.query_key_value, input, pass.projected);
  for_each_row(pass.state.count, [&](int row) { store_keys_and_values(pass, layer, row); });
  attend_all(pass, layer);
  add_output(pass, weights.attention_output, pass.attended, weights.attention_output_norm);
}

void Transformer::add_feed_forward(const Pass& pass, int layer, const Rows& input) const {
  const LayerWeights& weights = weights_.layers[layer];
  apply_linear(weights.gate ? *weights.gate : weights.up, input, pass.inner,
               {.activation = model_.activation});
  if (weights.gate) apply_linear(weights.up, input, pass.inner, {.write = Epilogue::Write::multiply});
  add_output(pass, weights.down, pass.inner, weights.feed_forward_output_norm);
}

void Transformer::run_layer(const Pass& pass, int layer) const {
  const LayerWeights& weights = weights_.layers[layer];
  switch (model_.residual) {
    case Residual::sequential:
      add_attention(pass, layer, normalize_rows(weights.attention_norm, pass.state, pass.normed));
      add_feed_forward(pass, layer, normalize_rows(weights.feed_forward_norm, pass.state, pass.normed));
      break;
    case Residual::parallel:
      normalize_rows(weights.feed_forward_norm, pass.state, pass.normed);
      add_attention(pass, layer, normalize_rows(weights.attention_norm, pass.state, pass.normed_apart));
      add_feed_forward(pass, layer, pass.normed);
      break;
    case Residual::norm_after:
      add_attention(pass, layer, pass.state);
      add_feed_forward(pass, layer, normalize_rows(weights.attention_norm, pass.state, pass.state));
      normalize_rows(weights.feed_forward_norm, pass.state, pass.state);
      break;
  }
}

}  // namespace otherwords

// The forward pass is our own because a decoding step multiplies large weights by very few rows, which
// general libraries do slowly, and because they do not promise the same bits in every batch.
//
// - A file in families/ turns a config.json into an `Architecture`, and nothing else knows a family. An
//   encoder is the same pass with another attention plan, so texts share a pass without padding.
// - Weights are packed at load, in their stored type, and widen in registers. Files are read and not
//   mapped, so that their pages never count twice.
// - Kernels are written once with Highway and chosen at run time. Arm uses NEON, also where it has SVE.
// - Attention takes many queries through a block of positions at a time, so beams, consecutive tokens and
//   grouped heads fetch the keys that they share once.
// - Results repeat because the order of every sum depends only on the model's shape and the token's position.
//   Threads divide outputs, never a sum, and the compiler may not contract expressions.
#pragma once

#include <span>

#include "core/monitor.h"
#include "engine/architecture.h"
#include "engine/attention_plan.h"
#include "engine/kernels/rows.h"
#include "engine/key_value_store.h"
#include "engine/transformer_weights.h"

namespace otherwords {

// The forward pass of every family, from tokens to final states. One thread uses it at a time.
class Transformer {
 public:
  // Enough rows that reading the weights costs little beside the backend, and few enough to stay in cache.
  static constexpr std::size_t usual_rows = 192;

  Transformer(Architecture model, TransformerWeights weights);

  [[nodiscard]] const Architecture& architecture() const { return model_; }

  [[nodiscard]] const PackedMatrix& token_embedding() const { return *weights_.token_embedding; }

  // Fills each row's slot, and returns the rows' final states, which last until the next call. Whatever a
  // row attends to must be among `rows` or have been computed before.
  [[nodiscard]] Rows forward(std::span<const Position* const> rows, const KeyValueStore& store,
                             const Monitor& monitor);

 private:
  struct Pass;

  void embed(const Pass& pass) const;
  void store_keys_and_values(const Pass& pass, int layer, int row) const;
  void attend_all(const Pass& pass, int layer) const;
  void add_output(const Pass& pass, const Linear& linear, const Rows& input,
                  const std::optional<Norm>& norm) const;
  void add_attention(const Pass& pass, int layer, const Rows& input) const;
  void add_feed_forward(const Pass& pass, int layer, const Rows& input) const;
  void run_layer(const Pass& pass, int layer) const;

  Architecture model_;
  TransformerWeights weights_;
  RowBuffer state_;
  RowBuffer normed_;
  RowBuffer normed_apart_;
  RowBuffer projected_;
  RowBuffer attended_;
  RowBuffer inner_;
  RowBuffer rotations_;
};

}  // namespace otherwords

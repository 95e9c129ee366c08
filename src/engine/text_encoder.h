#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "engine/key_value_store.h"
#include "engine/model_plan.h"
#include "engine/transformer.h"

namespace otherwords {

// Runs whole texts through a transformer in which every token sees every other of its text. Short texts
// share a pass with no padding between them.
class TextEncoder {
 public:
  // Gets each text's index and final states, in order. The states last only for the call.
  using Receiver = std::function<void(std::size_t text, const Rows& states)>;

  TextEncoder(const ModelPlan& plan, TransformerWeights weights);

  [[nodiscard]] const ModelInfo& info() const { return info_; }

  void encode(std::span<const std::span<const TokenId>> texts, const Monitor& monitor,
              const Receiver& receive);

 private:
  [[nodiscard]] Rows run_pass(std::span<const std::span<const TokenId>> texts, std::size_t tokens,
                              const Monitor& monitor);

  ModelInfo info_;
  Transformer transformer_;
  KeyValueStore store_;
  std::vector<float*> slots_;
};

}  // namespace otherwords

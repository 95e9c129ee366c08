#include "engine/text_encoder.h"

#include <utility>

#include "engine/checks.h"

namespace otherwords {

TextEncoder::TextEncoder(const ModelPlan& plan, TransformerWeights weights)
    : info_(plan.info), transformer_(plan.architecture, std::move(weights)), store_(plan.architecture) {}

void TextEncoder::encode(std::span<const std::span<const TokenId>> texts, const Monitor& monitor,
                         const Receiver& receive) {
  for (const auto text : texts) check_readable(text, info_);
  for (std::size_t first = 0, end = 0; first < texts.size(); first = end) {
    std::size_t tokens = texts[end++].size();
    while (end < texts.size() && tokens + texts[end].size() <= Transformer::usual_rows)
      tokens += texts[end++].size();
    const Rows states = run_pass(texts.subspan(first, end - first), tokens, monitor);
    int row = 0;
    for (std::size_t text = first; text < end; ++text) {
      const int count = static_cast<int>(texts[text].size());
      receive(text, {states[row].data(), count, states.width});
      row += count;
    }
  }
}

Rows TextEncoder::run_pass(std::span<const std::span<const TokenId>> texts, std::size_t tokens,
                           const Monitor& monitor) {
  while (slots_.size() < tokens) slots_.push_back(store_.add_slot());
  std::vector<Position> positions(tokens);
  std::vector<const Position*> rows;
  for (const auto text : texts) {
    const Position* last = &positions[rows.size() + text.size() - 1];
    for (int index = 0; index < std::ssize(text); ++index) {
      Position& position = positions[rows.size()];
      position = {.token = text[index],
                  .index = index,
                  .slot = slots_[rows.size()],
                  .previous = index == 0 ? nullptr : rows.back(),
                  .last_visible = last};
      rows.push_back(&position);
    }
  }
  return transformer_.forward(rows, store_, monitor);
}

}  // namespace otherwords

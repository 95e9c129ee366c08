#include "score/scorer.h"

#include <algorithm>

#include "request/prompt_encoding.h"

namespace otherwords {

std::unique_ptr<Scorer> make_scorer(const PlannedCondition& model, const ScoreSettings& settings,
                                    RunContext& context) {
  if (model.model->task == Task::masked && !settings.context_ids)
    return make_masked_scorer(model, settings, context);
  require_task(*model.model, Task::causal);
  return make_causal_scorer(model, settings, context);
}

std::vector<TokenScore> locate_tokens(const EncodedText& encoded, int first, int end,
                                      std::ptrdiff_t shift_bytes, const IndexedText& text,
                                      const ModelPlan& model) {
  const auto place = [&](std::size_t byte) {
    return text.offset_at(static_cast<std::ptrdiff_t>(byte) + shift_bytes);
  };
  std::vector<TokenScore> located;
  located.reserve(end - first);
  for (Token& token : tokens_of(std::span(encoded.ids).subspan(first, end - first), model)) {
    const auto& [begin_byte, end_byte] = encoded.byte_spans[first + located.size()];
    located.push_back({.token = std::move(token), .start = place(begin_byte), .end = place(end_byte)});
  }
  return located;
}

int tokens_within(const EncodedText& encoded, std::size_t bytes) {
  const auto past =
      std::ranges::find_if(encoded.byte_spans, [&](const auto& span) { return span.second > bytes; });
  return static_cast<int>(past - encoded.byte_spans.begin());
}

void check_seam(const ScoreCondition& condition, const EncodedText& joined, RunContext& context) {
  const std::string_view read = condition.context;
  const std::size_t first = tokens_within(joined, read.size());
  if (read.empty() || first == joined.ids.size()) return;
  const std::size_t begin = joined.byte_spans[first].first;
  // A word's token usually holds the space before it, whichever side the user typed that on.
  if (begin < read.size() && read.substr(begin) != " ") {
    context.warn(
        WarningCode::seam, "context",
        "One token spans the end of the context and the start of the text; it is scored as the text's.");
  }
}

}  // namespace otherwords

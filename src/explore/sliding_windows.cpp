#include "explore/sliding_windows.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/partial_scores.h"

namespace otherwords {

int widest_stride(int window, std::size_t start_tokens) {
  return window - std::max(static_cast<int>(start_tokens), 1);
}

std::vector<Window> plan_windows(const WindowedText& text, const WindowOptions& options) {
  const int size = static_cast<int>(text.ids.size());
  const int room = options.window - static_cast<int>(text.start.size());
  std::vector<Window> windows;
  if (text.predict_after && size == 1 && text.first_scored == 1) return {{.first_scored = 1, .end = 1}};
  for (int begin = 0, scored = text.first_scored; scored < size; begin += options.stride) {
    const int end = std::min(begin + room, size);
    if (end > scored)
      windows.push_back({.begin = begin, .first_scored = std::exchange(scored, end), .end = end});
  }
  return windows;
}

void score_in_windows(LanguageModel& model, std::span<const WindowedText> texts, const WindowOptions& windows,
                      const PredictionOptions& options, const Monitor& monitor,
                      const WindowListener& on_windows) {
  std::vector<Passage> batch;
  std::vector<std::pair<std::size_t, int>> owners;
  std::size_t tokens = 0;
  const auto run_batch = [&] {
    const auto pass_on = [&](const PartialScores::Results& results) {
      std::vector<ScoredWindow> scored;
      scored.reserve(results.size());
      for (std::size_t i = 0; i < results.size(); ++i)
        scored.push_back(
            {owners[i].first, owners[i].second, batch[i].ids, batch[i].first_scored, results[i]});
      on_windows(scored);
    };
    try {
      pass_on(model.score(batch, options, monitor));
    } catch (const PartialScores& failure) {
      pass_on(failure.results());
      throw;
    }
    batch.clear();
    owners.clear();
    tokens = 0;
  };

  // Texts that begin alike then share their beginning before the model forgets it. A few fit in its cache
  // anyway.
  constexpr std::size_t few_texts = 64;
  std::vector<std::size_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  const bool is_sorted = texts.size() > few_texts && model.info().has_whole_distribution;
  if (is_sorted)
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) -> const std::vector<TokenId>& { return texts[i].ids; });
  // A model keeps all of a batch in memory, so batches stay this small however long the text is. Sorted texts
  // count only the tokens that are new, and our engine's passes are then nearly full.
  const bool counts_new = is_sorted && !model.info().reference.engine && !model.info().reference.server;
  const std::size_t batch_tokens = counts_new ? 360 : 768;
  for (const std::size_t index : order) {
    const WindowedText& text = texts[index];
    for (const Window& window : plan_windows(text, windows)) {
      std::vector<TokenId> ids = text.start;
      ids.insert(ids.end(), text.ids.begin() + window.begin, text.ids.begin() + window.end);
      if (text.predict_after && window.end == std::ssize(text.ids)) ids.push_back(0);
      const bool shares = counts_new && !batch.empty();
      tokens += std::max<std::ptrdiff_t>(
          ids.end() - (shares ? std::ranges::mismatch(ids, batch.back().ids).in1 : ids.begin()), 1);
      batch.push_back(
          {std::move(ids), static_cast<int>(text.start.size()) + window.first_scored - window.begin});
      owners.emplace_back(index, window.first_scored);
      if (tokens >= batch_tokens) run_batch();
    }
  }
  if (!batch.empty()) run_batch();
}

}  // namespace otherwords

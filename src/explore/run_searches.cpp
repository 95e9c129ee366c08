#include "explore/run_searches.h"

#include <algorithm>
#include <vector>

namespace otherwords {
namespace {

void step_all(LanguageModel& model, std::span<BeamSearch> searches, const Monitor& monitor,
              const StepListener& on_step) {
  std::vector<Prefix> prefixes;
  PredictionOptions options{.top_k = 0};
  for (const BeamSearch& search : searches) {
    if (search.has_ended()) continue;
    for (const BeamSearch::Live& beam : search.live()) prefixes.push_back(beam.prefix);
    options.top_k = std::max(options.top_k, search.tokens_needed());
  }
  // Searches that differ only in length ask the same. Sorting also puts relatives side by side.
  std::ranges::sort(prefixes);
  prefixes.erase(std::ranges::unique(prefixes).begin(), prefixes.end());
  const std::vector<Prediction> predictions = model.next(prefixes, options, monitor);

  for (std::size_t i = 0; i < searches.size(); ++i) {
    if (searches[i].has_ended()) continue;
    std::vector<const Prediction*> own;
    for (const BeamSearch::Live& beam : searches[i].live()) {
      own.push_back(&predictions[std::ranges::lower_bound(prefixes, beam.prefix) - prefixes.begin()]);
    }
    on_step(i, searches[i].advance(own));
  }
}

}  // namespace

void run_searches(LanguageModel& model, std::span<BeamSearch> searches, const Monitor& monitor,
                  const StepListener& on_step) {
  try {
    while (!std::ranges::all_of(searches, &BeamSearch::has_ended))
      step_all(model, searches, monitor, on_step);
  } catch (const Error& error) {
    for (BeamSearch& search : searches) search.stop();
    if (error.code() != ErrorCode::cancelled) throw;
  }
}

}  // namespace otherwords

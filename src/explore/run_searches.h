#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "core/language_model.h"
#include "explore/beam_search.h"

namespace otherwords {

using StepListener = std::function<void(std::size_t search, const BeamStep& step)>;

// Runs the searches to their ends, side by side: each step is one call to the model for all of them.
// If the monitor stops it, every search ends with what it has.
void run_searches(LanguageModel& model, std::span<BeamSearch> searches, const Monitor& monitor,
                  const StepListener& on_step);

}  // namespace otherwords

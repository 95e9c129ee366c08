#include "request/run_context.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace otherwords {

void RunContext::warn(const std::string& text) {
  if (std::ranges::find(warnings, text) != warnings.end()) return;
  warnings.push_back(text);
  on_warning(text);
}

void RunContext::keep_despite(const Error& error) {
  if (error.code() == ErrorCode::cancelled) return;
  failure = error;
  warn(std::string(error.what()) + " The result has only what had arrived.");
}

void RunContext::throw_if_cut_short() const {
  if (failure) throw Error(ErrorCode::failed, failure->what());
  monitor.throw_if_stopped();
}

void RunContext::announce(const std::string& activity) const {
  on_activity(activity);
  if (on_event) on_event({{"event", "activity"}, {"text", activity}});
}

}  // namespace otherwords

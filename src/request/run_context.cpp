#include "request/run_context.h"

#include <algorithm>
#include <utility>

namespace otherwords {

void RunContext::warn(WarningCode code, std::string_view field, std::string text) {
  if (std::ranges::count(warnings, text, &Warning::text) > 0) return;
  on_warning(warnings.emplace_back(Warning{code, std::string(field), std::move(text)}));
}

void RunContext::announce(const std::string& activity) const {
  on_activity(part + activity);
  send(ActivityEvent{part + activity});
}

RunContext::Ending RunContext::attempt(const std::function<void()>& work,
                                       const std::function<bool(Ending)>& has_result) {
  try {
    work();
    return Ending::whole;
  } catch (const Error& error) {
    const Ending ending = error.code() == ErrorCode::cancelled ? Ending::stopped : Ending::failed;
    if (!has_result(ending)) throw;
    if (ending == Ending::stopped) return ending;
    failure = error;
    warn(WarningCode::failed, error.problem().field_name,
         std::string(error.what()) + " The result has only what had arrived.");
    return ending;
  }
}

void RunContext::throw_if_cut_short() const {
  if (failure) throw Error(ErrorCode::failed, failure->what());
  monitor.throw_if_stopped();
}

}  // namespace otherwords

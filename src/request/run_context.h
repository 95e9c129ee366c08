#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "record/json.h"

namespace otherwords {

class ModelPool;

struct ActivityEvent {
  std::string text;

  void visit_fields(FieldVisitor& field) {
    field.record("ActivityEvent", "What a long run is doing.");
    field.constant("event", "activity");
    field("text", text);
  }
};

// What an operation has besides its request: the models, and the way back to whoever asked. It lives for one
// run, on the run's thread.
struct RunContext {
  ModelPool* models = nullptr;
  Monitor monitor;
  std::function<void(const Warning&)> on_warning = [](const Warning&) {};
  std::function<void(const std::string&)> on_activity = [](const std::string&) {};  // Such as "step 3 of 20".
  std::function<void(std::string json)> on_event;  // Empty when nobody watches the result grow.
  bool wants_additions = false;                    // Of a growing output, only what is new.
  std::string part;                                // Goes before each activity, such as "Condition 2 of 6: ".
  std::vector<Warning> warnings;
  std::optional<Error> failure;  // What ended a run that still has a result.

  // For work whose warnings and events would only repeat others.
  [[nodiscard]] RunContext quiet() const { return {.models = models, .monitor = monitor}; }

  // Each text counts once. `field` is the request's, or empty.
  void warn(WarningCode code, std::string_view field, std::string text);

  // To the terminal and to a stream alike.
  void announce(const std::string& activity) const;

  void send(const auto& event) const {
    if (on_event) on_event(record_json(event));
  }

  enum class Ending : std::uint8_t { whole, stopped, failed };

  // Does work whose result grows. If it is cut short and `has_result` then holds, the run goes on with what
  // it has, and a failure becomes a warning. Otherwise the error is thrown.
  Ending attempt(const std::function<void()>& work, const std::function<bool(Ending)>& has_result);

  [[nodiscard]] bool was_cut_short() const { return failure || monitor.stop.stop_requested(); }

  // So that a script does not take a part for the whole.
  void throw_if_cut_short() const;
};

}  // namespace otherwords

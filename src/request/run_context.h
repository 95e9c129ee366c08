#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "record/json.h"

namespace otherwords {

class ModelPool;
struct EarlierRun;

// What an operation has besides its request: the models, and the way back to whoever asked.
struct RunContext {
  ModelPool* models = nullptr;
  Monitor monitor;
  std::function<void(const std::string&)> on_warning = [](const std::string&) {};
  std::function<void(const std::string&)> on_activity = [](const std::string&) {};  // Such as "step 3 of 20".
  std::function<void(const Json&)> on_event;  // Empty when nobody watches the result grow.
  bool wants_additions = false;               // Of a growing output, only what is new.
  std::shared_ptr<const EarlierRun> earlier;  // What the run goes on from, if anything.
  std::vector<std::string> warnings;
  std::optional<Error> failure;  // What ended a run that still has a result.

  // Records a failure, and not a stop, after which the run keeps what it has.
  void keep_despite(const Error& error);
  // So that a script does not take a part for the whole.
  void throw_if_cut_short() const;

  void warn(const std::string& text);
  // To the terminal and to a stream alike.
  void announce(const std::string& activity) const;
};

}  // namespace otherwords

#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "core/error.h"

namespace otherwords {

NAMED_ENUM(Stage, download, load)

struct Progress {
  Stage stage = Stage::load;
  std::string model;
  std::optional<std::string> file;
  std::uint64_t done_bytes = 0;
  std::optional<std::uint64_t> total_bytes;

  void visit_fields(FieldVisitor& field) {
    field.record("ProgressEvent", "A model is being fetched or read.");
    field.constant("event", "progress");
    field("stage", stage);
    field("model", model);
    field("file", file);
    field("done_bytes", done_bytes);
    field("total_bytes", total_bytes);
  }
};

// How long work reports to its caller and learns that it should end. Work may report as often as it
// likes, on the calling thread; whoever displays progress thins it out.
struct Monitor {
  std::stop_token stop;
  std::function<void(const Progress&)> report = [](const Progress&) {};
  std::function<void(const Warning&)> warn = [](const Warning&) {};

  void throw_if_stopped() const {
    if (stop.stop_requested()) throw Error(ErrorCode::cancelled, "The run was stopped.");
  }
};

// Passes on a few reports a second, and the first of each file or stage.
[[nodiscard]] inline std::function<void(const Progress&)> thinned(
    std::function<void(const Progress&)> report) {
  using Clock = std::chrono::steady_clock;
  return [report = std::move(report), last = Progress(),
          due = Clock::time_point()](const Progress& now) mutable {
    if (Clock::now() < due && now.stage == last.stage && now.file == last.file && now.model == last.model)
      return;
    due = Clock::now() + std::chrono::milliseconds(100);
    report(last = now);
  };
}

}  // namespace otherwords

#include "cli/status_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/machine.h"
#include "text/visible.h"

namespace otherwords {

StatusLine::StatusLine(RunContext& context) {
  context.monitor.report = thinned([this](const Progress& progress) { report(progress); });
  context.on_activity = [this](const std::string& text) { show(text); };
  context.on_warning = [this](const std::string& text) {
    show("");
    fmt::print(stderr, "Warning: {}\n", make_visible(text));
  };
}

StatusLine::~StatusLine() { show(""); }

void StatusLine::show(std::string_view text) const {
  if (!terminal_.interactive) return;
  // Cut to the width, since a line that wraps cannot be rewritten.
  const std::string line =
      fmt::format("\r\x1b[K{:.{}}", make_visible(text), std::max(terminal_.columns - 1, 1));
  std::fputs(line.c_str(), stderr);
}

void StatusLine::report(const Progress& progress) {
  if (progress.stage == Progress::Stage::load) return show(fmt::format("Loading {}", progress.model));
  const std::string file = fmt::format("{} of {}", progress.file.value_or("a file"), progress.model);
  const std::string total = progress.total_bytes ? describe_bytes(*progress.total_bytes) : "an unknown size";
  show(fmt::format("Downloading {} of {}: {}", describe_bytes(progress.done_bytes), total, file));

  constexpr std::uint64_t large_bytes = 10'000'000;
  if (!terminal_.interactive && progress.total_bytes > large_bytes &&
      std::exchange(last_download_, file) != file) {
    fmt::print(stderr, "Downloading {} ({})\n", make_visible(file), total);
  }
}

}  // namespace otherwords

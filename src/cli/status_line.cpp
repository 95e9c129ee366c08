#include "cli/status_line.h"

#include <fmt/format.h>

#include <semaphore.h>
#include <algorithm>
#include <csignal>
#include <thread>
#include <utility>

#include "core/byte_sizes.h"
#include "text/visible.h"

namespace otherwords {

StatusLine::StatusLine(RunContext& context) {
  context.monitor.report = thinned([this](const Progress& progress) { report(progress); });
  context.on_activity = [this](const std::string& text) { show(text); };
  context.on_warning = [this](const Warning& warning) {
    show("");
    fmt::print(stderr, "Warning: {}\n", make_visible(warning.text));
  };
}

StatusLine::~StatusLine() { show(""); }

std::unique_ptr<Document> run_with_status(Request& request, RunContext& context) {
  const StatusLine status(context);
  return run_operation(request, context);
}

void StatusLine::show(std::string_view text) const {
  if (!terminal_.interactive) return;
  // Cut to the width, since a line that wraps cannot be rewritten.
  const std::string line =
      fmt::format("\r\x1b[K{:.{}}", make_visible(text), std::max(terminal_.columns - 1, 1));
  std::fputs(line.c_str(), stderr);
}

void StatusLine::report(const Progress& progress) {
  if (progress.stage == Stage::load) return show(fmt::format("Loading {}", progress.model));
  const std::string file = fmt::format("{} of {}", progress.file.value_or("a file"), progress.model);
  const std::string total = progress.total_bytes ? describe_bytes(*progress.total_bytes) : "an unknown size";
  show(fmt::format("Downloading {} of {}: {}", describe_bytes(progress.done_bytes), total, file));

  constexpr std::uint64_t large_bytes = 10'000'000;
  if (!terminal_.interactive && progress.total_bytes > large_bytes &&
      std::exchange(last_download_, file) != file) {
    fmt::print(stderr, "Downloading {} ({})\n", make_visible(file), total);
  }
}

namespace {

sem_t interrupted;  // Posting to it is one of the few things that a signal handler may do.

}  // namespace

std::stop_token stop_on_interrupt() {
  std::stop_source source;
  sem_init(&interrupted, 0, 0);
  std::thread([source]() mutable {
    while (sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
  }).detach();

  struct sigaction action{};
  action.sa_handler = [](int) { sem_post(&interrupted); };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return source.get_token();
}

}  // namespace otherwords

#pragma once

#include <string>
#include <string_view>

#include "ops/operations.h"
#include "request/run_context.h"
#include "terminal/terminal.h"

namespace otherwords {

// Progress and warnings on standard error: one line that rewrites itself in a terminal, and elsewhere only
// a line for each large download.
class StatusLine {
 public:
  explicit StatusLine(RunContext& context);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

 private:
  void show(std::string_view text) const;
  void report(const Progress& progress);

  Terminal terminal_ = Terminal::of(stderr);
  std::string last_download_;
};

// With a status line while it lasts.
[[nodiscard]] std::unique_ptr<Document> run_with_status(Request& request, RunContext& context);

// From now on, the first Ctrl+C or SIGTERM asks for a stop, and the second ends the program.
[[nodiscard]] std::stop_token stop_on_interrupt();

}  // namespace otherwords

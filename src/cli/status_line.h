#pragma once

#include <string>
#include <string_view>

#include "terminal/terminal.h"
#include "request/run_context.h"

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

}  // namespace otherwords

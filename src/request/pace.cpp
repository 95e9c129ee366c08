#include "request/pace.h"

#include <fmt/format.h>

#include <cmath>

namespace otherwords {

std::string Pace::time_left(double done, double total) {
  constexpr double least_seconds = 2;
  if (!start_) {
    start_ = Clock::now();
    done_at_start_ = done;
  }
  const double spent = std::chrono::duration<double>(Clock::now() - *start_).count();
  if (spent < least_seconds || done <= done_at_start_ || done >= total) return "";
  const double seconds = spent * (total - done) / (done - done_at_start_);
  if (seconds < 90) return fmt::format(", about {:.0f} s left", 5 * std::ceil(seconds / 5));
  return seconds < 5400 ? fmt::format(", about {:.0f} min left", seconds / 60)
                        : fmt::format(", about {:.1f} h left", seconds / 3600);
}

bool Pace::is_due() {
  if (Clock::now() < due_) return false;
  due_ = Clock::now() + std::chrono::milliseconds(100);
  return true;
}

}  // namespace otherwords

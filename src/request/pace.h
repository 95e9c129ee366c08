#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace otherwords {

// How long a run still needs, at the rate that it has had since it first reported. Loading a model comes
// before that, and so does not count.
class Pace {
 public:
  // Such as ", about 2 min left". Empty in the first seconds.
  [[nodiscard]] std::string time_left(double done, double total);

  // True a few times a second.
  [[nodiscard]] bool is_due();

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> start_;
  double done_at_start_ = 0;
  Clock::time_point due_;
};

}  // namespace otherwords

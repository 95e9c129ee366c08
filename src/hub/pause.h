#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "core/monitor.h"

namespace otherwords::hub {

// Sleeps, but throws as soon as `monitor` is stopped.
inline void pause_for(std::chrono::milliseconds delay, const Monitor& monitor) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, monitor.stop, delay, [] { return false; });
  monitor.throw_if_stopped();
}

}  // namespace otherwords::hub

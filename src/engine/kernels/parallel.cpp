#include "engine/kernels/parallel.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "core/platform.h"

namespace otherwords {
namespace {

// Returns false if it takes too long. It does not yield: that gives a busy neighbour the core for
// milliseconds.
bool spin_until(const auto& is_done) {
  // Longer than the gaps within a decoding step, and too short to notice once a run is over.
  const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > end) return false;
    hwy::Pause();
  }
  return true;
}

// The caller waits for tasks, never for threads. So a worker that has lost its core to another program
// delays nothing unless it is inside a task, where a barrier would wait for it at every matrix product.
class Pool {
 public:
  static Pool& instance() {
    static Pool pool;
    return pool;
  }

  void resize(int threads) {
    const std::scoped_lock turn(turn_);
    workers_.clear();
    for (int i = 1; i < threads; ++i)
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    threads_ = threads;
  }

  [[nodiscard]] int threads() const { return threads_; }

  void run(int count, const std::function<void(int)>& task) {
    const std::unique_lock turn(turn_, std::try_to_lock);
    // A mutex is not fair, so waiting for it behind a long run could take as long as the run.
    if (!turn) {
      for (int i = 0; i < count; ++i) task(i);
      return;
    }
    task_ = &task;
    count_ = count;
    unfinished_ = count;
    {
      const std::scoped_lock lock(mutex_);
      unclaimed_ = count;
    }
    wake_.notify_all();
    drain();
    // Sleeping frees this core for a worker that has lost its own.
    if (!spin_until([this] { return unfinished_ == 0; })) {
      for (int left = unfinished_; left > 0; left = unfinished_) unfinished_.wait(left);
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  Pool() { resize(usable_processors()); }

  void drain() {
    for (int left = unclaimed_; left > 0; left = unclaimed_) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      // The run cannot end before this task does, so `task_` and `count_` are its own.
      try {
        (*task_)(count_ - left);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
      }
      if (--unfinished_ == 0) unfinished_.notify_one();
    }
  }

  void work(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      drain();
      if (spin_until([this] { return unclaimed_ > 0; })) continue;
      std::unique_lock lock(mutex_);
      wake_.wait(lock, stop, [this] { return unclaimed_ > 0; });
    }
  }

  std::mutex turn_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  const std::function<void(int)>* task_ = nullptr;
  int count_ = 0;
  std::atomic<int> unclaimed_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<int> threads_ = 1;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;  // Last, so that they end before the rest is destroyed.
};

// The tasks that one thread has left. Both ends are in one word, so that either can be claimed atomically.
class alignas(128) Stretch {
 public:
  void reset(int first, int end) { ends_.store({first, end}, std::memory_order_relaxed); }

  [[nodiscard]] std::optional<int> claim(bool from_front) {
    for (Ends left = ends_; left.first < left.end;) {
      const Ends rest = from_front ? Ends{left.first + 1, left.end} : Ends{left.first, left.end - 1};
      if (ends_.compare_exchange_weak(left, rest)) return from_front ? left.first : rest.end;
    }
    return std::nullopt;
  }

 private:
  struct alignas(8) Ends {
    int first;
    int end;
  };

  std::atomic<Ends> ends_;
};

}  // namespace

void set_thread_count(int threads) { Pool::instance().resize(threads); }

int thread_count() { return Pool::instance().threads(); }

void parallel_for(int count, const std::function<void(int)>& task) {
  if (count == 1) {
    task(0);
  } else {
    Pool::instance().run(count, task);
  }
}

void parallel_in_order(int count, const std::function<void(int)>& task) {
  const int threads = std::min(thread_count(), count);
  std::vector<Stretch> stretches(threads);
  for (int i = 0; i < threads; ++i) stretches[i].reset(i * count / threads, (i + 1) * count / threads);
  parallel_for(threads, [&](int own) {
    for (int i = 0; i < threads; ++i) {
      while (const std::optional<int> next = stretches[(own + i) % threads].claim(i == 0)) task(*next);
    }
  });
}

}  // namespace otherwords

// machine_limits THREADS BYTES: prints how fast this machine reads BYTES of memory, and its peak of fused
// multiply-adds. Each is the best of several tries, so a floor that is worked out from them errs low.
#include <fmt/format.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <span>
#include <string>

#include "engine/kernels/page_buffer.h"
#include "engine/kernels/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "machine_limits.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {
namespace {

// Enough independent sums to hide the latency, and few enough for sixteen registers.
constexpr int chains = 12;

float multiply_and_add(std::int64_t flops, float factor) {
  Vector sums[chains];
  for (int i = 0; i < chains; ++i) sums[i] = all(factor + static_cast<float>(i));
  for (; flops > 0; flops -= std::int64_t{2} * chains * lanes) {
#pragma GCC unroll 12
    for (Vector& sum : sums) sum = hn::MulAdd(all(factor), all(factor), sum);
  }
  Vector total = all(0.0F);
#pragma GCC unroll 12
  for (const Vector& sum : sums) total = hn::Add(total, sum);
  return sum_of_lanes(total);
}

// One vector from each cache line, in several streams at once.
float read_lines(std::span<const float> values, std::size_t streams) {
  constexpr std::size_t line_floats = 16;
  constexpr std::size_t ahead_floats = 512;
  const std::size_t length = values.size() / streams;
  Vector seen = all(0.0F);
  for (std::size_t i = 0; i + line_floats <= length; i += line_floats) {
    for (const float* at = &values[i]; at < values.data() + (streams * length); at += length) {
      hwy::Prefetch(at + ahead_floats);
      seen = hn::Or(seen, load(at));
    }
  }
  return sum_of_lanes(seen);
}

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {
namespace {

HWY_EXPORT(multiply_and_add);
HWY_EXPORT(read_lines);

// Tasks a second.
double best_rate(int tasks, const std::function<float(int)>& task) {
  constexpr int tries = 3;
  std::atomic<float> kept;  // So that the work cannot be optimised away.
  double best = 0;
  for (int i = 0; i < tries; ++i) {
    const auto began = std::chrono::steady_clock::now();
    parallel_for(tasks, [&](int index) { kept = task(index); });
    best = std::max(best,
                    tasks / std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  }
  return best;
}

double bytes_per_second(std::size_t bytes) {
  constexpr std::size_t task_floats = 1'000'000;
  const int tasks = static_cast<int>(bytes / sizeof(float) / task_floats);
  const PageBuffer buffer(bytes);
  const auto part = [&](int task) {
    return std::span(buffer.as<float>() + (task * task_floats), task_floats);
  };
  // Pages that were never written are all one page of zeros.
  parallel_for(tasks, [&](int task) { std::ranges::fill(part(task), static_cast<float>(task + 1)); });
  double best = 0;
  for (const std::size_t streams : {1, 2, 4}) {
    best = std::max(best, best_rate(tasks, [&](int task) {
                      return HWY_DYNAMIC_DISPATCH(read_lines)(part(task), streams);
                    }));
  }
  return best * task_floats * sizeof(float);
}

double flops_per_second() {
  constexpr std::int64_t task_flops = 100'000'000;
  return task_flops * best_rate(100 * thread_count(), [](int task) {
           return HWY_DYNAMIC_DISPATCH(multiply_and_add)(task_flops, static_cast<float>(task));
         });
}

}  // namespace
}  // namespace otherwords

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): only the benchmark calls it.
  if (count != 3) return 2;
  otherwords::set_thread_count(std::stoi(arguments[1]));
  fmt::print(R"({{"bytes_per_second": {}, "flops_per_second": {}}})",
             otherwords::bytes_per_second(std::stoull(arguments[2])), otherwords::flops_per_second());
}
#endif

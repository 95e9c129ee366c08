#pragma once

#include <functional>

namespace otherwords {

// Sets how many threads compute, the caller included. Until then, all usable processors do.
void set_thread_count(int threads);
[[nodiscard]] int thread_count();

// Runs task(0) to task(count - 1), in any order and on any thread, and rethrows the first exception.
// While one call has the threads, another runs its tasks by itself. A task must not call it.
void parallel_for(int count, const std::function<void(int)>& task);

// Likewise, but each thread works through a stretch of consecutive tasks, and then helps the others from the
// ends of theirs. What a task fetches ahead is then used by the same core.
void parallel_in_order(int count, const std::function<void(int)>& task);

}  // namespace otherwords

#include "server/rescues.h"

#include "ops/operations.h"
#include "ops/saved_runs.h"

namespace otherwords {

void Rescues::expect(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  streaming_.insert(id);
}

void Rescues::settle(const std::string& id, Job& job, bool delivered) {
  std::unique_lock lock(mutex_);
  const auto saving = saving_.insert(streaming_.extract(id));
  lock.unlock();
  try {
    if (!delivered) save_document(*read_document(job.result()), id, {"{}"}, {.version = 0});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): nothing had arrived, or the disk is
                                     // full, and nobody is left to tell.
  }
  lock.lock();
  saving_.erase(saving);
  changed_.notify_all();
}

void Rescues::wait_for(const std::string& id) {
  // A stream notices within two writes that its client has left. One that goes on belongs to another tab.
  constexpr std::chrono::milliseconds longest_notice{2500};
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest_notice, [&] { return !streaming_.contains(id); });
  changed_.wait(lock, [&] { return !saving_.contains(id); });
}

}  // namespace otherwords

#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

#include "ops/job_queue.h"

namespace otherwords {

// Saves what a streamed run had when its client left, if the client gave it an id for the history. So a
// page that is reloaded finds its run again. For any thread.
class Rescues {
 public:
  void expect(const std::string& id);

  // Once for each `expect`, when the stream is over and the job has been told to stop.
  void settle(const std::string& id, Job& job, bool delivered);

  // Returns when nothing is about to be saved under this id.
  void wait_for(const std::string& id);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::multiset<std::string> streaming_;
  std::multiset<std::string> saving_;
};

}  // namespace otherwords

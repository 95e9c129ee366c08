#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "formats/json.h"
#include "ops/model_pool.h"
#include "ops/run_context.h"

namespace otherwords {

// One piece of work on its way through the queue, and the mailbox between it and whoever waits for it.
class Job {
 public:
  using Work = std::function<std::string(RunContext&)>;  // Returns JSON.

  struct News {
    std::vector<std::string> events;  // Each one line of JSON.
    bool finished = false;
  };

  enum class Reply : std::uint8_t { result_only, events };

  Job(std::string id, Work work, Reply reply);

  [[nodiscard]] const std::string& id() const { return id_; }
  void stop() { stop_.request_stop(); }

  // Waits for the events since the last call, or the end, but no longer than `patience`.
  [[nodiscard]] News wait(std::chrono::milliseconds patience);
  // Once it has finished, it has one of these.
  [[nodiscard]] const std::string& result_json() const { return result_json_; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  friend class JobQueue;

  void post(const Json& event);
  void run(ModelPool& models);
  void finish(std::optional<Error> error);

  std::string id_;
  Work work_;
  Reply reply_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  News news_;
  std::string result_json_;
  std::optional<Error> error_;
};

// Runs jobs in order on the one thread that owns the models. Safe to call from any thread.
class JobQueue {
 public:
  explicit JobQueue(const PoolOptions& options);

  // Throws ErrorCode::busy when too many are waiting.
  [[nodiscard]] std::shared_ptr<Job> submit(Job::Work work, Job::Reply reply);

  // Neither does anything to a job that has finished.
  void stop(const std::string& id);
  void stop_all();

 private:
  void work(const std::stop_token& stop);

  ModelPool models_;
  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::deque<std::shared_ptr<Job>> waiting_;
  std::shared_ptr<Job> running_;
  std::uint64_t jobs_ = 0;
  std::jthread worker_;
};

}  // namespace otherwords

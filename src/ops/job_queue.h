#pragma once

#include <array>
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

#include "record/json.h"
#include "models/model_pool.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

// One piece of work on its way through the queue, and the mailbox between it and whoever waits for it.
class Job {
 public:
  using Work = std::function<std::string(RunContext&)>;  // Returns the reply.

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
  // Waits for the end, and throws its error.
  [[nodiscard]] const std::string& result();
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

// Jobs wait only for those in their own lane, so that typing is scored during a long run. A text stays in
// one lane as it is edited, where its keys and values are.
enum class Lane : std::uint8_t { runs, short_texts, long_texts };

[[nodiscard]] Lane lane_for(std::string_view operation, const Request& request);

// Each lane has a thread, which runs its jobs in order on models of its own. They share their weights.
// Safe to call from any thread.
class JobQueue {
 public:
  static constexpr std::size_t lane_count = 3;

  explicit JobQueue(const PoolOptions& options);
  ~JobQueue();
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;

  // Throws ErrorCode::busy when too many are waiting.
  [[nodiscard]] std::shared_ptr<Job> submit(Job::Work work, Job::Reply reply, Lane lane);

  // Neither does anything to a job that has finished.
  void stop(const std::string& id);
  void stop_all();

 private:
  struct Worker {
    std::optional<ModelPool> models;
    std::deque<std::shared_ptr<Job>> waiting;
    std::shared_ptr<Job> running;
    std::jthread thread;
  };

  void work(Worker& worker, const std::stop_token& stop);
  // Frees one cache or model of a lane that is not at work, if there is one.
  bool free_some(const Worker& last);

  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::uint64_t jobs_ = 0;
  std::shared_ptr<ModelMemory> memory_;
  std::array<Worker, lane_count> workers_;
};

}  // namespace otherwords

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

#include "models/model_pool.h"
#include "record/json.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

struct QueuedEvent {
  std::string job;
  std::size_t ahead = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("QueuedEvent", "The first event of a stream.");
    field.constant("event", "queued");
    field("job", job, "Post it to `/api/stop` to end the run and keep what it has.");
    field("ahead", ahead, "Runs before this one.");
  }
};

struct WarningEvent : Warning {
  void visit_fields(FieldVisitor& visit) {
    visit.record("WarningEvent", "One of the document's warnings, as soon as it is known.");
    visit.constant("event", "warning");
    visit("text", text);
    visit("code", code);
    visit.optional("field", field, "The field of the request that it concerns.");
  }
};

// One piece of work on its way through the queue, and the mailbox between it and whoever waits for it.
class Job {
 public:
  using Work = std::function<std::string(RunContext&)>;  // Returns the reply.

  struct Update {
    std::vector<std::string> events;  // Each one line of JSON.
    bool finished = false;
  };

  enum class Reply : std::uint8_t { result_only, events };

  Job(std::string id, Work work, Reply reply);

  [[nodiscard]] const std::string& id() const { return id_; }
  void stop() { stop_.request_stop(); }

  // Waits for the events since the last call, or the end, but no longer than `patience`.
  [[nodiscard]] Update wait(std::chrono::milliseconds patience);
  // Waits for the end, and throws its error.
  [[nodiscard]] const std::string& result();
  // Once it has finished, it has one of these.
  [[nodiscard]] const std::string& result_json() const { return result_json_; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  friend class JobQueue;

  void post(std::string event);
  void run(ModelPool& models);
  void finish(std::optional<Error> error);

  std::string id_;
  Work work_;
  Reply reply_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Update update_;
  std::string result_json_;
  std::optional<Error> error_;
};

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
  std::shared_ptr<ModelBudget> budget_;
  std::array<Worker, lane_count> workers_;
};

}  // namespace otherwords

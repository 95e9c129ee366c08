#include "ops/job_queue.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/common_json.h"
#include "ops/limits.h"
#include "ops/operation.h"

namespace otherwords {
namespace {

Json progress_event(const Progress& progress) {
  return {{"event", "progress"},
          {"stage", progress.stage == Progress::Stage::download ? "download" : "load"},
          {"model", progress.model},
          {"file", or_null(progress.file)},
          {"done_bytes", progress.done_bytes},
          {"total_bytes", or_null(progress.total_bytes)}};
}

}  // namespace

Job::Job(std::string id, Work work, Reply reply)
    : id_(std::move(id)), work_(std::move(work)), reply_(reply) {}

Job::News Job::wait(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [this] { return news_.finished || !news_.events.empty(); });
  return {.events = std::exchange(news_.events, {}), .finished = news_.finished};
}

void Job::post(const Json& event) {
  if (reply_ != Reply::events) return;
  std::string line = write_json(event);
  const std::scoped_lock lock(mutex_);
  news_.events.push_back(std::move(line));
  changed_.notify_all();
}

void Job::run(ModelPool& models) {
  RunContext context{.models = &models, .monitor = {.stop = stop_.get_token()}};
  context.monitor.report = thinned([this](const Progress& progress) { post(progress_event(progress)); });
  context.on_warning = [this](const std::string& text) { post({{"event", "warning"}, {"text", text}}); };
  if (reply_ == Reply::events) context.on_event = [this](const Json& event) { post(event); };
  try {
    context.monitor.throw_if_stopped();
    result_json_ = work_(context);
    finish(std::nullopt);
  } catch (const std::exception& exception) {
    finish(as_error(exception));
  }
}

void Job::finish(std::optional<Error> error) {
  const std::scoped_lock lock(mutex_);
  error_ = std::move(error);
  news_.finished = true;
  changed_.notify_all();
}

JobQueue::JobQueue(const PoolOptions& options)
    : models_(options), worker_([this](const std::stop_token& stop) { work(stop); }) {}

std::shared_ptr<Job> JobQueue::submit(Job::Work work, Job::Reply reply) {
  const std::scoped_lock lock(mutex_);
  if (waiting_.size() >= limits::waiting_jobs) {
    throw Error(ErrorCode::busy,
                fmt::format("The server is busy, with {} runs waiting; try again when some are done.",
                            waiting_.size()));
  }
  auto job = std::make_shared<Job>(std::to_string(++jobs_), std::move(work), reply);
  job->post({{"event", "queued"}, {"job", job->id()}, {"ahead", waiting_.size() + (running_ ? 1 : 0)}});
  waiting_.push_back(job);
  submitted_.notify_one();
  return job;
}

void JobQueue::stop(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (running_ && running_->id() == id) running_->stop();
  if (const auto job = std::ranges::find(waiting_, id, &Job::id); job != waiting_.end()) {
    (*job)->finish(Error(ErrorCode::cancelled, "The run was stopped before it began."));
    waiting_.erase(job);
  }
}

void JobQueue::stop_all() {
  const std::scoped_lock lock(mutex_);
  if (running_) running_->stop();
  for (const auto& job : waiting_) job->stop();
}

void JobQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (submitted_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
    running_ = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    running_->run(models_);
    lock.lock();
    running_.reset();
  }
}

}  // namespace otherwords

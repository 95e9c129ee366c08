#include "ops/job_queue.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ops/operations.h"
#include "request/limits.h"

namespace otherwords {
Job::Job(std::string id, Work work, Reply reply)
    : id_(std::move(id)), work_(std::move(work)), reply_(reply) {}

Job::Update Job::wait(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [this] { return update_.finished || !update_.events.empty(); });
  return {.events = std::exchange(update_.events, {}), .finished = update_.finished};
}

const std::string& Job::result() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return update_.finished; });
  if (error_) throw Error(*error_);
  return result_json_;
}

void Job::post(std::string event) {
  if (reply_ != Reply::events) return;
  const std::scoped_lock lock(mutex_);
  update_.events.push_back(std::move(event));
  changed_.notify_all();
}

void Job::run(ModelPool& models) {
  RunContext context{.models = &models, .monitor = {.stop = stop_.get_token()}};
  context.monitor.report = thinned([this](const Progress& progress) { post(record_json(progress)); });
  context.on_warning = [this](const Warning& warning) { post(record_json(WarningEvent{warning})); };
  if (reply_ == Reply::events) context.on_event = [this](std::string event) { post(std::move(event)); };
  try {
    context.monitor.throw_if_stopped();
    // The work holds its request, which may be large.
    result_json_ = std::exchange(work_, {})(context);
    finish(std::nullopt);
  } catch (const std::exception& exception) {
    finish(as_error(exception));
  }
}

void Job::finish(std::optional<Error> error) {
  const std::scoped_lock lock(mutex_);
  error_ = std::move(error);
  update_.finished = true;
  changed_.notify_all();
}

JobQueue::JobQueue(const PoolOptions& options)
    : budget_(std::make_shared<ModelBudget>(options.budget_bytes)) {
  budget_->clear_idle_pools = [this](const ModelPlan& plan) {
    const std::scoped_lock lock(mutex_);
    for (Worker& worker : workers_) {
      if (!worker.running) worker.models->make_room(plan);
    }
  };
  for (Worker& worker : workers_) {
    worker.models.emplace(options, budget_);
    worker.thread = std::jthread([this, &worker](const std::stop_token& stop) { work(worker, stop); });
  }
}

// All threads end before any pool does, since each may clear another's.
JobQueue::~JobQueue() {
  for (Worker& worker : workers_) worker.thread = {};
}

std::shared_ptr<Job> JobQueue::submit(Job::Work work, Job::Reply reply, Lane lane) {
  const std::scoped_lock lock(mutex_);
  Worker& worker = workers_.at(static_cast<std::size_t>(lane));
  if (worker.waiting.size() >= limits::waiting_jobs) {
    throw Error(ErrorCode::busy,
                fmt::format("The server is busy, with {} runs waiting; try again when some are done.",
                            worker.waiting.size()));
  }
  auto job = std::make_shared<Job>(std::to_string(++jobs_), std::move(work), reply);
  job->post(record_json(QueuedEvent{job->id(), worker.waiting.size() + (worker.running ? 1 : 0)}));
  worker.waiting.push_back(job);
  submitted_.notify_all();
  return job;
}

void JobQueue::stop(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (Worker& worker : workers_) {
    if (worker.running && worker.running->id() == id) worker.running->stop();
    if (const auto job = std::ranges::find(worker.waiting, id, &Job::id); job != worker.waiting.end()) {
      (*job)->finish(Error(ErrorCode::cancelled, "The run was stopped before it began."));
      worker.waiting.erase(job);
    }
  }
}

void JobQueue::stop_all() {
  const std::scoped_lock lock(mutex_);
  for (const Worker& worker : workers_) {
    if (worker.running) worker.running->stop();
    for (const auto& job : worker.waiting) job->stop();
  }
}

// Caches go before models, which take longer to get back. The model that was just used stays.
bool JobQueue::free_some(const Worker& last) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(workers_,
                             [](Worker& each) { return !each.running && each.models->drop_a_cache(); }) ||
         std::ranges::any_of(workers_, [&](Worker& each) {
           return !each.running && each.models->drop_a_model(&each == &last ? 1 : 0);
         });
}

void JobQueue::work(Worker& worker, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (submitted_.wait(lock, stop, [&] { return !worker.waiting.empty(); })) {
    worker.running = std::move(worker.waiting.front());
    worker.waiting.pop_front();
    lock.unlock();
    worker.running->run(*worker.models);
    lock.lock();
    worker.running.reset();
    lock.unlock();
    budget_->keep_within_budget([&] { return free_some(worker); });
    lock.lock();
  }
}

}  // namespace otherwords

#include "ops/job_queue.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/common_json.h"
#include "request/limits.h"
#include "ops/operations.h"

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

const std::string& Job::result() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return news_.finished; });
  if (error_) throw Error(*error_);
  return result_json_;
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
  news_.finished = true;
  changed_.notify_all();
}

Lane lane_for(std::string_view operation, const Request& request) {
  constexpr std::size_t short_bytes = 6000;
  if (operation != "score" || !request.text("table").empty() || request.flag("suggest")) return Lane::runs;
  std::size_t bytes = 4 * request.value("prompt_token_ids").size();
  for (const std::string& text : request.texts("text")) bytes += text.size();
  return bytes <= short_bytes ? Lane::short_texts : Lane::long_texts;
}

JobQueue::JobQueue(const PoolOptions& options)
    : memory_(std::make_shared<ModelMemory>(options.budget_bytes)) {
  memory_->clear_idle_pools = [this](const ModelPlan& plan) {
    const std::scoped_lock lock(mutex_);
    for (Worker& worker : workers_) {
      if (!worker.running) worker.models->make_room(plan);
    }
  };
  for (Worker& worker : workers_) {
    worker.models.emplace(options, memory_);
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
  job->post(
      {{"event", "queued"}, {"job", job->id()}, {"ahead", worker.waiting.size() + (worker.running ? 1 : 0)}});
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
    memory_->keep_within_budget([&] { return free_some(worker); });
    lock.lock();
  }
}

}  // namespace otherwords

#include "workers/worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "core/utf8.h"
#include "hub/temporary_folder.h"
#include "text/visible.h"
#include "workers/worker_model.h"

namespace otherwords {
namespace {

using Message = nlohmann::json;

// Its first sentence, which can stand within ours.
std::string first_words(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  text = text.substr(0, std::min(text.find(". "), text.find('\n')));
  return make_visible(shortened(decode_lossily(text.substr(0, text.find_last_not_of(". ") + 1)), 240));
}

}  // namespace

std::unique_lock<std::timed_mutex> Worker::take_turn(const Monitor& monitor) {
  std::unique_lock lock(mutex_, std::defer_lock);
  monitor.throw_if_stopped();
  while (!lock.try_lock_for(std::chrono::milliseconds(50))) monitor.throw_if_stopped();
  return lock;
}

void Worker::refuse(const Message& reply) {
  process_.reset();
  const std::string kind = reply.value("kind", "");
  const auto error = [&](ErrorCode code, const char* words) {
    return Error(code, fmt::format(fmt::runtime(words), setting_.model,
                                   first_words(reply.at("error").get<std::string>()),
                                   setting_.open.value("device", "")));
  };
  if (kind == "memory")
    throw error(ErrorCode::too_large,
                "{0} ran out of memory on the {2} device ({1}); choose a smaller model, shorter texts, or "
                "fewer beams or samples.");
  if (kind == "damaged")
    throw error(ErrorCode::damaged_file,
                "The weights of {0} are damaged or cut short ({1}); replace them with a whole copy.");
  if (kind == "own_code")
    throw error(
        ErrorCode::forbidden,
        "{0} needs its own code to be run; if you trust it, allow that with: otherwords models allow {0}.");
  if (kind == "device")
    throw error(ErrorCode::unsupported,
                "The worker of {0} cannot use the device {2} ({1}); choose another device, or give it a "
                "build for this one.");
  if (kind == "package")
    throw error(ErrorCode::unsupported,
                "{0} needs a Python package that is missing ({1}); install it beside transformers, or run: "
                "otherwords models setup.");
  throw error(kind == "unsupported" ? ErrorCode::unsupported : ErrorCode::failed,
              "The worker of {0} cannot go on ({1}); check the model's files, or choose another model.");
}

void Worker::report_end() {
  const auto [signal, last_line] = std::exchange(process_, nullptr)->end();
  const std::string& model = setting_.model;
  if (signal == SIGKILL)
    throw Error(ErrorCode::failed, fmt::format("The worker of {} was killed, most likely for lack of memory; "
                                               "free some, or choose a smaller model, and run it again.",
                                               model));
  if (signal == SIGILL)
    throw Error(
        ErrorCode::unsupported,
        fmt::format("The worker of {} uses instructions that this processor lacks; build it on this machine.",
                    model));
  throw Error(
      has_weights_ || signal == 0 ? ErrorCode::failed : ErrorCode::damaged_file,
      fmt::format(
          "The worker of {} ended suddenly ({}); check that the model's files are whole, and run it again.",
          model, last_line.empty() ? fmt::format("signal {}", signal) : first_words(last_line)));
}

void Worker::receive_rows(const Monitor& monitor, const RowsListener& on_rows) {
  constexpr std::size_t block_values = 1 << 20;  // They are still in the cache when they are reduced.
  thread_local std::vector<float> block;
  while (!unread_rows_.empty()) {
    monitor.throw_if_stopped();
    const auto count = static_cast<std::ptrdiff_t>(
        std::min(unread_rows_.size(), std::max<std::size_t>(block_values / row_size_, 8)));
    const std::vector places(unread_rows_.begin(), unread_rows_.begin() + count);
    unread_rows_.erase(unread_rows_.begin(), unread_rows_.begin() + count);
    block.resize(places.size() * row_size_);
    if (!process_->read(std::as_writable_bytes(std::span(block)))) report_end();
    if (on_rows) on_rows(places, block);
  }
}

Message Worker::receive(const Monitor& monitor, const RowsListener& on_rows) {
  for (;;) {
    receive_rows(monitor, on_rows);
    const std::optional<std::string> line = process_->read_until('\n', monitor);
    Message reply = line ? Message::parse(*line, nullptr, false) : Message();
    if (!reply.is_object()) report_end();
    if (reply.contains("error")) refuse(reply);
    if (reply.contains("rows")) {
      reply["rows"].get_to(unread_rows_);
    } else if (reply.contains("progress")) {
      monitor.report({.model = setting_.model,
                      .done_bytes = static_cast<std::uint64_t>(reply["progress"].get<double>() *
                                                               static_cast<double>(weight_bytes_)),
                      .total_bytes = weight_bytes_});
    } else if (reply.contains("notice")) {
      monitor.warn({WarningCode::waiting, "model", reply["notice"]});
    } else {
      owes_reply_ = false;
      return reply;
    }
  }
}

Message Worker::exchange(const Message& request, const Monitor& monitor) {
  process_->write(request.dump() + "\n");
  try {
    return receive(monitor, {});
  } catch (const Error&) {
    process_.reset();
    throw;
  }
}

Message Worker::start(const Monitor& monitor) {
  has_weights_ = owes_reply_ = false;
  unread_rows_.clear();
  const hub::TemporaryFolder folder;
  for (const auto& [name, content] : setting_.scripts) folder.write(name, content);
  monitor.report({.model = setting_.model});
  for (std::vector<std::string> command : setting_.commands) {
    constexpr std::string_view mark = "{folder}";
    for (std::string& each : command)
      if (each.starts_with(mark)) each.replace(0, mark.size(), folder.path());
    process_ = Process::start(std::move(command));
    if (!process_) continue;
    if (Message about = exchange(setting_.open, monitor); !about.contains("declines")) return about;
  }
  process_.reset();
  throw Error(ErrorCode::unsupported, setting_.lacking);
}

void Worker::prepare(bool needs_weights, const Monitor& monitor) {
  if (process_ && process_->has_hung_up()) process_.reset();
  if (process_ && owes_reply_) {
    try {
      receive(monitor, {});
    } catch (const Error&) {
      if (process_) throw;  // What went wrong with an abandoned request is of no concern.
    }
  }
  if (!process_) start(monitor);
  if (!needs_weights || has_weights_) return;
  monitor.report({.model = setting_.model, .total_bytes = weight_bytes_});
  exchange({{"do", "load"}}, monitor);
  has_weights_ = true;
}

Message Worker::open(const Monitor& monitor) {
  const auto turn = take_turn(monitor);
  return start(monitor);
}

Message Worker::ask(const Message& request, const Monitor& monitor) {
  const auto turn = take_turn(monitor);
  prepare(false, monitor);
  return exchange(request, monitor);
}

void Worker::compute(const Message& texts, int vocabulary_size, const Monitor& monitor,
                     const RowsListener& on_rows) {
  const auto turn = take_turn(monitor);
  // One that has died in the middle of a run must not be started again unnoticed, perhaps without end.
  if (process_ && has_weights_ && !owes_reply_ && process_->has_hung_up()) report_end();
  prepare(true, monitor);
  row_size_ = vocabulary_size;
  owes_reply_ = true;
  process_->write(Message{{"do", "logits"}, {"texts", texts}}.dump() + "\n");
  receive(monitor, on_rows);
}

std::unique_ptr<LanguageModel> Worker::load(ModelFiles& files, const ModelPlan& plan,
                                            const Monitor& monitor) {
  for (const std::string& name : plan.weights.names) std::ignore = files.require(name);
  setting_.download_more(monitor);
  ++users_;
  std::shared_ptr<Worker> in_use(this, [kept = shared_from_this()](Worker* worker) {
    --worker->users_;
    worker->rest();
  });
  {
    const auto turn = take_turn(monitor);
    weight_bytes_ = plan.weights.size_bytes;
    prepare(true, monitor);
  }
  return make_worker_model(plan, std::move(in_use));
}

void Worker::rest() {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && users_ == 0) process_.reset();
}

}  // namespace otherwords

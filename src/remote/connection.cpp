#include "remote/connection.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "core/environment.h"
#include "core/utf8.h"
#include "hub/pause.h"
#include "remote/address.h"
#include "remote/dialect.h"

namespace otherwords::remote {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int usual_tries = 4;
constexpr int tries_when_limited = 8;
constexpr int tries_after_silence = 2;
constexpr Seconds longest_backoff{8};
constexpr Seconds longest_asked_wait{120};
constexpr std::size_t most_reply_bytes = 500'000'000;

std::string read_key(const ServerSettings& settings) {
  if (settings.key_variable.empty()) return {};
  std::string key = environment_variable(settings.key_variable);
  // A line break would end the header that carries the key.
  std::erase_if(key, [](unsigned char c) { return c <= ' '; });
  if (!key.empty()) return key;
  throw Error(ErrorCode::forbidden,
              fmt::format("The key for {} is read from {}, which is not set; set it where otherwords starts.",
                          settings.name, settings.key_variable));
}

Seconds backoff(int failures) {
  thread_local std::minstd_rand random(std::random_device{}());
  const Seconds full = std::min(Seconds(0.25 * std::exp2(failures - 1)), longest_backoff);
  return full * std::uniform_real_distribution(0.75, 1.0)(random);
}

// The JSON in one line of a stream. Empty for the other lines of server-sent events.
std::string_view payload_of(std::string_view line) {
  if (line.starts_with("data:")) return line.find("[DONE]") < 7 ? "" : line.substr(5);
  for (const std::string_view field : {":", "event:", "id:", "retry:"}) {
    if (line.starts_with(field)) return "";
  }
  return line == "\r" ? "" : line;
}

// Gemini puts an error in a list.
const Wire* unlisted(const Wire* reply) {
  return reply->is_array() && !reply->empty() ? &reply->front() : reply;
}

bool reports_error(const Wire& reply) {
  return (reply.contains("error") && !reply["error"].is_null()) ||
         (reply.contains("object") && reply["object"] == "error");
}

// Gemini's, from the RetryInfo among an error's details, such as "55s".
std::optional<Seconds> wait_within(const Wire& reply) {
  for (const Wire& detail : member(member(reply, "error"), "details")) {
    if (const double seconds = std::strtod(text_member(detail, "retryDelay").c_str(), nullptr); seconds > 0)
      return Seconds(seconds);
  }
  return std::nullopt;
}

// The status that an error under status 200 stands for.
int status_within(const Wire& reply) {
  const Wire& error = reply.contains("error") ? reply["error"] : reply;
  return error.contains("code") && error["code"].is_number_integer() && error["code"] >= 400 &&
                 error["code"] < 600
             ? error["code"].get<int>()
             : 500;
}

}  // namespace

bool ServerError::is_refusal() const {
  return status_ == 400 || status_ == 404 || status_ == 405 || status_ == 422 || status_ == 501;
}

// A try that failed.
struct Connection::Setback {
  ErrorCode code = ErrorCode::network;
  std::string message;
  int status = 0;
  int most_tries = 1;
  std::optional<Seconds> asked_wait;
};

Connection::Connection(ServerSettings settings) : settings_(std::move(settings)), key_(read_key(settings_)) {}

const std::string& Connection::title() const {
  return settings_.name.empty() ? settings_.url : settings_.name;
}

void Connection::attend(const Monitor& monitor) {
  monitor_ = monitor;
  controller_ = std::this_thread::get_id();
}

void Connection::limit_parallel(int most) { settings_.parallel = std::clamp(most, 1, settings_.parallel); }

Wire Connection::get(const std::string& url) {
  Wire reply;
  exchange({.url = url, .silence_timeout = std::chrono::seconds(settings_.timeout_seconds)},
           {[] {}, [&](const Wire& whole) { return reply = whole, Flow::complete; }}, false);
  return reply;
}

Wire Connection::post(const std::string& url, const Wire& body, double patience) {
  Wire reply;
  exchange({.url = url,
            .json_body = body.dump(),
            .silence_timeout = std::chrono::seconds(std::lround(patience * settings_.timeout_seconds))},
           {[] {}, [&](const Wire& whole) { return reply = whole, Flow::complete; }}, false);
  return reply;
}

void Connection::stream(const std::string& url, const Wire& body, const StreamReader& reader) {
  exchange({.url = url,
            .json_body = body.dump(),
            .silence_timeout = std::chrono::seconds(settings_.timeout_seconds)},
           reader, true);
}

void Connection::exchange(hub::HttpRequest request, const StreamReader& reader, bool by_lines) {
  if (hub::host_of(request.url) == hub::host_of(settings_.url)) request.bearer_token = key_;
  if (preset_at(settings_.url) == preset_named("anthropic"))
    request.headers = {"anthropic-version: 2023-06-01"};
  request.follows_redirects = false;
  request.uses_proxy = !is_on_this_machine(settings_.url);
  for (int tries = 1;; ++tries) {
    wait_for_turn();
    const std::optional<Setback> setback = attempt(request, reader, by_lines);
    if (!setback) return;
    if (tries >= setback->most_tries) throw ServerError(setback->code, setback->message, setback->status);
    const Seconds delay = setback->asked_wait.value_or(backoff(tries));
    if (delay > Seconds(3))
      warn(WarningCode::waiting, "is limiting requests, so the run waits as long as it asks.");
    if (setback->asked_wait || setback->status == 429) {
      const std::scoped_lock lock(mutex_);
      not_before_ = std::max(not_before_, Clock::now() + std::chrono::ceil<Clock::duration>(delay));
    } else {
      hub::pause_for(std::chrono::ceil<std::chrono::milliseconds>(delay), monitor_);
    }
  }
}

void Connection::wait_for_turn() {
  for (;;) {
    std::unique_lock lock(mutex_);
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(not_before_ - Clock::now());
    lock.unlock();
    if (left.count() <= 0) return;
    hub::pause_for(left, monitor_);
  }
}

hub::HttpResult Connection::send(const hub::HttpRequest& request) {
  std::unique_lock lock(mutex_);
  if (idle_clients_.empty())
    idle_clients_.push_back(std::make_unique<hub::HttpClient>(hub::certificates_from_environment()));
  std::unique_ptr<hub::HttpClient> client = std::move(idle_clients_.back());
  idle_clients_.pop_back();
  lock.unlock();
  hub::HttpResult result = client->send(request, monitor_);
  lock.lock();
  idle_clients_.push_back(std::move(client));
  has_answered_ = has_answered_ || result.head.status != 0;
  return result;
}

std::optional<Connection::Setback> Connection::attempt(hub::HttpRequest request, const StreamReader& reader,
                                                       bool by_lines) {
  std::string unread;
  std::string error_body;
  std::optional<Setback> setback;
  Flow flow = Flow::more;
  const auto take = [&](std::string_view text) {
    if (setback || flow == Flow::enough || text.empty()) return;
    const Wire value = Wire::parse(decode_lossily(text), nullptr, false);
    if (value.is_discarded()) {
      setback = {.message = wrong_reply("is not JSON").what(), .status = 200, .most_tries = 2};
    } else if (reports_error(*unlisted(&value)) && reader.is_all_there_is(text)) {
      flow = Flow::enough;
    } else if (reports_error(*unlisted(&value))) {
      setback = describe_status({.status = status_within(*unlisted(&value))}, std::string(text));
    } else {
      flow = std::max(flow, reader.take(value));
    }
  };
  bool in_lines = by_lines;
  // A server may ignore `stream`, and spread its one value over many lines.
  request.on_head = [&](const hub::HttpHead& head) {
    in_lines = by_lines && !head.header("content-type").starts_with("application/json");
    return true;
  };
  request.on_error_body = [&](std::string_view bytes) {
    error_body += bytes.substr(0, 65536 - error_body.size());
  };
  request.on_body = [&](std::string_view bytes) {
    unread += bytes;
    if (unread.size() > most_reply_bytes) throw wrong_reply("is larger than 500 MB");
    std::size_t begin = 0;
    for (std::size_t end = 0; in_lines && (end = unread.find('\n', begin)) != std::string::npos;
         begin = end + 1)
      take(payload_of(std::string_view(unread).substr(begin, end - begin)));
    unread.erase(0, begin);
  };
  request.has_enough = [&] { return setback || flow == Flow::enough; };

  reader.restart();
  const hub::HttpResult result = send(request);
  if (result.head.status != 0 && !result.head.is_success()) return describe_status(result.head, error_body);
  if (result.failure) return flow == Flow::more ? std::optional(describe_failure(result)) : std::nullopt;
  take(in_lines ? payload_of(unread) : unread);
  if (setback || flow != Flow::more || reader.is_all_there_is("")) return setback;
  return Setback{.message = fmt::format("A reply from {} was cut short; check the server's log.", title()),
                 .most_tries = usual_tries};
}

Connection::Setback Connection::describe_failure(const hub::HttpResult& result) const {
  const hub::HttpFailure& failure = *result.failure;
  if (failure.timed_out && (failure.connected || result.head.status != 0)) {
    return {.message = fmt::format("{} fell silent for longer than its time-out of {} s; check the server, "
                                   "or register it with a longer --timeout.",
                                   title(), settings_.timeout_seconds),
            .most_tries = tries_after_silence};
  }
  if (failure.kind == hub::HttpFailure::Kind::certificate) {
    return {.message = fmt::format(
                "The certificate of {} is not trusted; name its authority in SSL_CERT_FILE.", title())};
  }
  if (failure.kind == hub::HttpFailure::Kind::broken) {
    return {.message = fmt::format("A reply from {} was cut short ({}); check the server's log.", title(),
                                   failure.cause),
            .most_tries = usual_tries};
  }
  const std::scoped_lock lock(mutex_);
  return {.message = fmt::format("{} cannot be reached ({}); check its URL, and that it is running.",
                                 settings_.url, failure.cause),
          .most_tries = has_answered_ ? usual_tries : 1};
}

// The server's own words, as part of one sentence.
std::string Connection::quote(const Wire& error) const {
  const Wire* found = unlisted(&error);
  for (const char* key : {"error", "message", "detail"}) {
    if (found->contains(key)) found = &(*found)[key];
  }
  if (!found->is_string()) return "";
  std::string text = *found;
  const auto replace_all = [&](const std::string& old, const std::string& fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
      text.replace(at, old.size(), fresh);
  };
  if (!key_.empty()) replace_all(key_, "***");
  replace_all("\n", " ");
  replace_all(". ", "; ");
  text.resize(std::min<std::size_t>(text.find_last_not_of(".; ") + 1, 300));
  return fmt::format(" ({})", decode_lossily(text));
}

Connection::Setback Connection::describe_status(const hub::HttpHead& head, const std::string& body) const {
  const int status = head.status;
  const Wire error = Wire::parse(decode_lossily(body), nullptr, false);
  const std::optional<Seconds> wait =
      head.retry_after() ? head.retry_after() : wait_within(*unlisted(&error));
  const auto setback = [&](ErrorCode code, const std::string& reason, std::string_view remedy, int tries) {
    return Setback{code, fmt::format("{} answered with status {}{}; {}.", title(), status, reason, remedy),
                   status, head.header("x-should-retry") == "false" ? 1 : tries, wait};
  };
  if (head.is_redirect())
    return setback(ErrorCode::network, ", a redirect, which is never followed", "give its final URL", 1);
  // The reason may repeat a part of the key.
  if (status == 401 || status == 403) {
    return setback(ErrorCode::forbidden, "",
                   key_.empty()
                       ? "register it with servers add and --key-env"
                       : fmt::format("check the key in {}, and what it may use", settings_.key_variable),
                   1);
  }
  const std::string reason = quote(error);
  if (wait > longest_asked_wait) {
    return setback(ErrorCode::network, reason,
                   fmt::format("run again in {:.0f} s, as it asks", wait->count()), 1);
  }
  if (status == 429) {
    const bool out_of_credit = body.find("insufficient_quota") != std::string::npos;
    return setback(ErrorCode::network, reason, "check your quota, or register it with a lower --parallel",
                   out_of_credit ? 1 : tries_when_limited);
  }
  if (status == 404) return setback(ErrorCode::not_found, reason, "check the URL and the model's name", 1);
  if (status == 408 || status == 409 || (status >= 500 && status != 501)) {
    return setback(ErrorCode::network, reason, "check the server's log, or run again later",
                   status == 503 ? tries_when_limited : usual_tries);
  }
  return setback(ErrorCode::unsupported, reason, "change the request, or use another server", 1);
}

ServerError Connection::wrong_reply(std::string_view fault) const {
  return {
      ErrorCode::network,
      fmt::format("A reply from {} {}; check the server and its version, or use another.", title(), fault),
      200};
}

void Connection::reading(const std::function<void()>& read) const {
  try {
    read();
  } catch (const NotAWholeNumber&) {
    throw wrong_reply("has a count or an id that is not a whole number in its range");
  } catch (const Wire::exception&) {
    throw wrong_reply("lacks a field that its protocol has");
  }
}

void Connection::warn(WarningCode code, const std::string& text) {
  const Warning warning{code, "model", text};
  {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
  }
  if (std::this_thread::get_id() == controller_) pass_on_warnings();
}

void Connection::pass_on_warnings() {
  std::unique_lock lock(mutex_);
  const std::vector<Warning> waiting = std::exchange(warnings_, {});
  lock.unlock();
  for (const auto& [code, field, text] : waiting)
    monitor_.warn({code, field, fmt::format("{} {}", title(), text)});
}

void Connection::in_parallel(std::size_t count, const std::function<void(std::size_t)>& task,
                             const std::function<void(std::size_t)>& on_done) {
  monitor_.throw_if_stopped();
  std::stop_source abandon;
  const std::stop_token users_stop = std::exchange(monitor_.stop, abandon.get_token());
  const std::stop_callback relay(users_stop, [&] { abandon.request_stop(); });

  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::size_t> done;
  std::exception_ptr failure;
  std::atomic<std::size_t> next = 0;
  std::size_t working = std::min<std::size_t>(count, settings_.parallel);
  const auto or_fail = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      abandon.request_stop();
    }
  };
  const auto work = [&] {
    or_fail([&] {
      for (std::size_t i = next++; i < count; i = next++) {
        monitor_.throw_if_stopped();
        reading([&] { task(i); });
        const std::scoped_lock lock(mutex);
        done.push_back(i);
        changed.notify_one();
      }
    });
    const std::scoped_lock lock(mutex);
    --working;
    changed.notify_one();
  };

  std::vector<std::jthread> workers(working);
  for (std::jthread& worker : workers) worker = std::jthread(work);
  for (bool over = false; !over;) {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, std::chrono::milliseconds(200), [&] { return working == 0 || !done.empty(); });
    over = working == 0;
    const std::vector<std::size_t> arrived = std::exchange(done, {});
    lock.unlock();
    or_fail([&] {
      pass_on_warnings();
      if (on_done) std::ranges::for_each(arrived, on_done);
    });
  }
  workers.clear();
  monitor_.stop = users_stop;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace otherwords::remote

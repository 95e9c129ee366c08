#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/monitor.h"
#include "core/servers.h"
#include "hub/http_client.h"
#include "remote/wire.h"

namespace otherwords::remote {

// A request that a server turned down or answered wrongly.
class ServerError : public Error {
 public:
  ServerError(ErrorCode code, const std::string& message, int status)
      : Error(code, message), status_(status) {}

  // 0 if there was no reply.
  [[nodiscard]] int status() const { return status_; }
  // The request was at fault, and would be again.
  [[nodiscard]] bool is_refusal() const;

 private:
  int status_;
};

// All traffic with one server: its key, time-outs, retries and the bound on parallel requests. One thread
// controls it, and lends it to others through `in_parallel`.
class Connection {
 public:
  enum class Flow : std::uint8_t { more, complete, enough };

  struct StreamReader {
    std::function<void()> restart;
    std::function<Flow(const Wire& event)> take;  // A stream that ends before `complete` was cut short.
    // Whether to keep such a stream, and not ask again. It gets the error that ended it, if there was one.
    std::function<bool(std::string_view error)> is_all_there_is = [](std::string_view) { return false; };
  };

  // Reads the key from the environment.
  explicit Connection(ServerSettings settings);

  [[nodiscard]] const ServerSettings& settings() const { return settings_; }
  // Its name, else its URL.
  [[nodiscard]] const std::string& title() const;

  // Makes the calling thread the controlling one, and `monitor` the way to its user.
  void attend(const Monitor& monitor);
  void limit_parallel(int most);

  // `url` must begin with the server's scheme, host and port. A reply that comes all at once after a long
  // generation gets `patience` times the time-out.
  [[nodiscard]] Wire get(const std::string& url);
  [[nodiscard]] Wire post(const std::string& url, const Wire& body, double patience = 1);
  // Server-sent events, or one JSON value a line.
  void stream(const std::string& url, const Wire& body, const StreamReader& reader);

  // Runs the tasks on other threads, and `on_done` on this one. The first failure ends the rest, and is
  // thrown after `on_done` has had all that arrived.
  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& task,
                   const std::function<void(std::size_t)>& on_done = nullptr);

  // Runs code that reads replies, and reports one of the wrong shape as the server's fault.
  void reading(const std::function<void()>& read) const;
  [[nodiscard]] ServerError wrong_reply(std::string_view fault) const;

  // From any thread. The server's title goes before the text.
  void warn(WarningCode code, const std::string& text);

 private:
  struct Setback;
  using Clock = std::chrono::steady_clock;

  void exchange(hub::HttpRequest request, const StreamReader& reader, bool by_lines);
  [[nodiscard]] hub::HttpResult send(const hub::HttpRequest& request);
  [[nodiscard]] std::optional<Setback> attempt(hub::HttpRequest request, const StreamReader& reader,
                                               bool by_lines);
  [[nodiscard]] Setback describe_status(const hub::HttpHead& head, const std::string& body) const;
  [[nodiscard]] Setback describe_failure(const hub::HttpResult& result) const;
  [[nodiscard]] std::string quote(const Wire& error) const;
  void wait_for_turn();
  void pass_on_warnings();

  ServerSettings settings_;
  std::string key_;
  Monitor monitor_;
  std::thread::id controller_;

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<hub::HttpClient>> idle_clients_;
  std::vector<Warning> warnings_;
  Clock::time_point not_before_;  // A Retry-After holds back every thread.
  bool has_answered_ = false;
};

}  // namespace otherwords::remote

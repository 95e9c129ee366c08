#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "hub/hub_settings.h"

namespace otherwords::hub {

struct HttpHead {
  int status = 0;
  std::map<std::string, std::string> headers;  // By lowercase name.

  // Empty if absent.
  [[nodiscard]] std::string header(const std::string& name) const;
  [[nodiscard]] std::optional<std::uint64_t> number(const std::string& name) const;
  [[nodiscard]] std::optional<std::chrono::duration<double>> retry_after() const;
  [[nodiscard]] bool is_success() const { return status / 100 == 2; }
  [[nodiscard]] bool is_redirect() const { return status / 100 == 3; }
};

struct HttpRequest {
  std::string url;
  std::string bearer_token;  // Sent only to the scheme, host and port of `url`.
  std::vector<std::string> headers;
  std::string json_body;  // With one, the request is a POST.
  bool follows_redirects = true;
  bool uses_proxy = true;
  std::uint64_t first_byte = 0;
  std::chrono::seconds silence_timeout{10};
  // Called for each reply, redirects included. Returning false ends the exchange there.
  std::function<bool(const HttpHead&)> on_head;
  // Without it, the request is a HEAD.
  std::function<void(std::string_view)> on_body;
  std::function<void(std::string_view)> on_error_body;
  // Asked after each part of the body. True ends the exchange there.
  std::function<bool()> has_enough;
};

struct HttpFailure {
  enum class Kind : std::uint8_t { unreachable, certificate, broken };

  Kind kind = Kind::broken;
  std::string cause;  // Holds nothing of the request or the reply.
  bool timed_out = false;
  bool connected = false;
};

struct HttpResult {
  HttpHead head;  // Of the last reply.
  std::optional<HttpFailure> failure;
};

// Follows redirects, keeps connections open between requests, and honours the proxy variables.
class HttpClient {
 public:
  explicit HttpClient(Certificates certificates);
  ~HttpClient();
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;

  // Throws what a callback throws, and as soon as `monitor` is stopped.
  [[nodiscard]] HttpResult send(const HttpRequest& request, const Monitor& monitor);

 private:
  struct Connections;

  Certificates certificates_;
  std::unique_ptr<Connections> connections_;  // Made on first use: a cached model needs no libcurl.
};

[[nodiscard]] std::string percent_encode(std::string_view text);
// The host and any port, without a user name or password; nothing unless the URL is http or https.
[[nodiscard]] std::optional<std::string> host_of(const std::string& url);

}  // namespace otherwords::hub

#include "hub/http_client.h"

#include <curl/curl.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <exception>
#include <new>
#include <utility>

namespace otherwords::hub {
namespace {

// Whatever patience the user has for a slow server, one that is not there should show soon.
constexpr std::chrono::seconds longest_connect{8};
constexpr long max_redirects = 10;
constexpr long buffer_bytes = 256L * 1024;
constexpr int poll_ms = 250;

using SilenceClock = std::chrono::steady_clock;

template <auto release>
struct Releaser {
  void operator()(auto* handle) const { release(handle); }
};
template <typename Handle, auto release>
using Owned = std::unique_ptr<Handle, Releaser<release>>;

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

HttpFailure describe_failure(CURLcode code) {
  HttpFailure failure{.cause = curl_easy_strerror(code), .timed_out = code == CURLE_OPERATION_TIMEDOUT};
  switch (code) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
      failure.kind = HttpFailure::Kind::unreachable;
      break;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      failure.kind = HttpFailure::Kind::certificate;
      break;
    default:
      break;
  }
  return failure;
}

// One request, from its first byte to its last.
class Transfer {
 public:
  Transfer(CURLM* multi, const HttpRequest& request, const Certificates& certificates)
      : multi_(multi), request_(&request), easy_(curl_easy_init()) {
    if (!easy_) throw std::bad_alloc();
    set_request();
    set_transport(certificates);
    curl_multi_add_handle(multi_, easy_.get());
  }
  ~Transfer() { curl_multi_remove_handle(multi_, easy_.get()); }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  HttpResult run(const Monitor& monitor) {
    const std::stop_callback wake(monitor.stop, [this] { curl_multi_wakeup(multi_); });
    // libcurl's own limit on speed averages over several seconds.
    bool silent = false;
    for (int running = 1; running > 0 && !silent;) {
      monitor.throw_if_stopped();
      if (curl_multi_perform(multi_, &running) != CURLM_OK) break;
      silent = running > 0 && SilenceClock::now() - last_heard_ > request_->silence_timeout;
      if (running > 0 && !silent) curl_multi_poll(multi_, nullptr, 0, poll_ms, nullptr);
    }
    if (thrown_) std::rethrow_exception(thrown_);

    int queued = 0;
    const CURLMsg* message = curl_multi_info_read(multi_, &queued);
    CURLcode code = message != nullptr ? message->data.result : CURLE_FAILED_INIT;
    if (silent) code = CURLE_OPERATION_TIMEDOUT;
    if (code == CURLE_OK || declined_) return {.head = head_};
    HttpFailure failure = describe_failure(code);
    long sent_bytes = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_REQUEST_SIZE, &sent_bytes);
    failure.connected = sent_bytes > 0;
    return {.head = head_, .failure = failure};
  }

 private:
  template <typename Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(easy_.get(), option, value);
  }

  void add_header(const char* line) { headers_.reset(curl_slist_append(headers_.release(), line)); }

  void set_request() {
    set(CURLOPT_URL, request_->url.c_str());
    set(CURLOPT_NOBODY, request_->on_body ? 0L : 1L);
    for (const std::string& header : request_->headers) add_header(header.c_str());
    if (!request_->json_body.empty()) {
      add_header("Content-Type: application/json");
      add_header("Expect:");
      set(CURLOPT_POSTFIELDS, request_->json_body.c_str());
    }
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_USERAGENT, OTHERWORDS_USER_AGENT);
    // Sizes and ranges must count the file's own bytes.
    set(CURLOPT_ACCEPT_ENCODING, "identity");
    if (request_->first_byte > 0) set(CURLOPT_RANGE, (std::to_string(request_->first_byte) + "-").c_str());
    if (!request_->bearer_token.empty()) {
      // libcurl drops credentials when a redirect changes the scheme, host or port.
      set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
      set(CURLOPT_XOAUTH2_BEARER, request_->bearer_token.c_str());
    }
    set(CURLOPT_HEADERFUNCTION, &deliver<&Transfer::take_header_line>);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &deliver<&Transfer::take_body>);
    set(CURLOPT_WRITEDATA, this);
  }

  void set_transport(const Certificates& certificates) {
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_REDIR_PROTOCOLS_STR, request_->url.starts_with("https:") ? "https" : "http,https");
    set(CURLOPT_FOLLOWLOCATION, request_->follows_redirects ? 1L : 0L);
    if (!request_->uses_proxy) set(CURLOPT_PROXY, "");
    set(CURLOPT_MAXREDIRS, max_redirects);
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_BUFFERSIZE, buffer_bytes);
    set(CURLOPT_NOSIGNAL, 1L);
    // Otherwise a time-out or a stop waits for a name lookup that hangs.
    set(CURLOPT_QUICK_EXIT, 1L);
    set(CURLOPT_CONNECTTIMEOUT, long{std::min(request_->silence_timeout, longest_connect).count()});

    if (!certificates.file.empty()) {
      set(CURLOPT_CAINFO, certificates.file.c_str());
      set(CURLOPT_PROXY_CAINFO, certificates.file.c_str());
    }
    if (!certificates.folder.empty()) {
      set(CURLOPT_CAPATH, certificates.folder.c_str());
      set(CURLOPT_PROXY_CAPATH, certificates.folder.c_str());
    }
  }

  // An exception must not unwind through libcurl, so it waits in `thrown_`.
  template <void (Transfer::*take)(std::string_view)>
  static std::size_t deliver(const char* data, std::size_t size, std::size_t count, void* context) {
    auto& transfer = *static_cast<Transfer*>(context);
    try {
      (transfer.*take)({data, size * count});
    } catch (...) {
      transfer.thrown_ = std::current_exception();
    }
    transfer.last_heard_ = SilenceClock::now();
    return transfer.thrown_ || transfer.declined_ ? CURL_WRITEFUNC_ERROR : size * count;
  }

  void take_header_line(std::string_view line) {
    if (line.starts_with("HTTP/")) {
      head_ = {};
    } else if (trim(line).empty()) {
      long status = 0;
      curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
      head_.status = static_cast<int>(status);
      const bool is_interim = status / 100 == 1;
      if (!is_interim && request_->on_head) declined_ = !request_->on_head(head_);
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
      std::string name(line.substr(0, colon));
      std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
      head_.headers[name] = trim(line.substr(colon + 1));
    }
  }

  void take_body(std::string_view bytes) {
    if (request_->on_body && head_.is_success()) request_->on_body(bytes);
    if (request_->on_error_body && !head_.is_success()) request_->on_error_body(bytes);
    if (request_->has_enough) declined_ = request_->has_enough();
  }

  CURLM* multi_;
  const HttpRequest* request_;
  Owned<curl_slist, curl_slist_free_all> headers_;
  Owned<CURL, curl_easy_cleanup> easy_;
  HttpHead head_;
  SilenceClock::time_point last_heard_ = SilenceClock::now();
  bool declined_ = false;
  std::exception_ptr thrown_;
};

std::string url_part(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, 0) != CURLUE_OK) return {};
  return Owned<char, curl_free>(text).get();
}

}  // namespace

std::string HttpHead::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

std::optional<std::uint64_t> HttpHead::number(const std::string& name) const {
  const std::string text = header(name);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || *end != '\0') return std::nullopt;
  return value;
}

std::optional<std::chrono::duration<double>> HttpHead::retry_after() const {
  using Seconds = std::chrono::duration<double>;
  for (const auto& [name, unit] : {std::pair("retry-after-ms", 0.001), std::pair("retry-after", 1.0)}) {
    const std::string text = header(name);
    double count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error == std::errc() && *end == '\0' && count >= 0) return Seconds(count * unit);
  }
  const std::time_t date = curl_getdate(header("retry-after").c_str(), nullptr);
  if (date < 0) return std::nullopt;
  return std::max<Seconds>(std::chrono::system_clock::from_time_t(date) - std::chrono::system_clock::now(),
                           Seconds(0));
}

struct HttpClient::Connections {
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi{nullptr, curl_multi_cleanup};
};

HttpClient::HttpClient(Certificates certificates) : certificates_(std::move(certificates)) {}
HttpClient::~HttpClient() = default;

HttpResult HttpClient::send(const HttpRequest& request, const Monitor& monitor) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (started != CURLE_OK) return {.failure = describe_failure(started)};
  if (!connections_) {
    connections_ = std::make_unique<Connections>();
    connections_->multi.reset(curl_multi_init());
  }
  return Transfer(connections_->multi.get(), request, certificates_).run(monitor);
}

std::string percent_encode(std::string_view text) {
  const Owned<char, curl_free> encoded(curl_easy_escape(nullptr, std::string(text).c_str(), 0));
  if (!encoded) throw std::bad_alloc();
  return encoded.get();
}

std::optional<std::string> host_of(const std::string& url) {
  const Owned<CURLU, curl_url_cleanup> parsed(curl_url());
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return std::nullopt;
  const std::string scheme = url_part(parsed.get(), CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") return std::nullopt;
  const std::string port = url_part(parsed.get(), CURLUPART_PORT);
  return url_part(parsed.get(), CURLUPART_HOST) + (port.empty() ? "" : ":" + port);
}

}  // namespace otherwords::hub

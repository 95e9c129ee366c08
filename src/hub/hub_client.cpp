#include "hub/hub_client.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "hub/pause.h"

namespace otherwords::hub {
namespace {

constexpr int max_retries = 4;
constexpr std::uint64_t rate_window_seconds = 300;  // The Hub counts requests over so long.

constexpr int partial_content = 206;
constexpr int unauthorized = 401;
constexpr int forbidden = 403;
constexpr int not_found = 404;
constexpr int request_timeout = 408;
constexpr int too_many_requests = 429;

bool is_transient(const HttpResult& result) {
  if (result.failure) return result.failure->kind != HttpFailure::Kind::certificate;
  const int status = result.head.status;
  return status == request_timeout || status == too_many_requests || status / 100 == 5;
}

// The Hub's own header reads like RateLimit: "resolvers";r=0;t=55.
std::uint64_t seconds_to_wait(const HttpHead& head) {
  const std::string limit = head.header("ratelimit");
  const std::size_t at = limit.find("t=");
  if (head.status == too_many_requests && at != std::string::npos)
    return std::strtoull(limit.c_str() + at + 2, nullptr, 10);
  return head.number("retry-after").value_or(0);
}

bool lacks_file_or_revision(const HttpResult& result) {
  const std::string code = result.head.header("x-error-code");
  return !result.failure && result.head.status == not_found &&
         (code.empty() || code == "EntryNotFound" || code == "RevisionNotFound");
}

std::string bare_etag(std::string etag) {
  if (etag.starts_with("W/")) etag.erase(0, 2);
  std::erase(etag, '"');
  return etag;
}

// What the replies to one HEAD say of a file. For a large file the Hub says it all in a redirect; the
// store that this points to has an etag of its own, and may refuse a HEAD.
struct Description {
  std::string commit;
  std::string etag;
  std::optional<std::uint64_t> size_bytes;

  void take(const HttpHead& head) {
    if (commit.empty()) commit = head.header("x-repo-commit");
    if (!head.is_success() && !head.is_redirect()) return;
    if (etag.empty()) etag = bare_etag(head.header("x-linked-etag"));
    if (!size_bytes) size_bytes = head.number("x-linked-size");
    if (!head.is_success()) return;
    if (etag.empty()) etag = bare_etag(head.header("etag"));
    if (!size_bytes) size_bytes = head.number("content-length");
  }

  [[nodiscard]] bool is_complete() const { return !commit.empty() && !etag.empty() && size_bytes; }
};

}  // namespace

HubClient::HubClient(Repo repo, Settings settings, Monitor monitor)
    : repo_(std::move(repo)),
      settings_(std::move(settings)),
      monitor_(std::move(monitor)),
      http_(settings_.certificates) {}

Lookup HubClient::look_up(const std::string& revision, const std::string& name) {
  HttpRequest request = request_for(revision, name);
  request.silence_timeout = settings_.metadata_timeout;
  for (int failures = 1;; ++failures) {
    Description found;
    request.on_head = [&found](const HttpHead& head) {
      found.take(head);
      return !head.is_redirect() || !found.is_complete();
    };
    const HttpResult result = http_.send(request, monitor_);

    if (lacks_file_or_revision(result)) {
      return {.commit = is_commit(found.commit) ? std::optional(found.commit) : std::nullopt,
              .is_unknown_revision = result.head.header("x-error-code") == "RevisionNotFound"};
    }
    if (!result.failure && (result.head.is_success() || result.head.is_redirect())) {
      const bool is_other_commit = is_commit(revision) && found.commit != revision;
      if (!is_commit(found.commit) || is_other_commit || !is_etag(found.etag) || !found.size_bytes) {
        throw bad_reply_error(name);
      }
      return {.file = RemoteFile{name, found.commit, found.etag, *found.size_bytes}, .commit = found.commit};
    }
    // Someone without a network should hear so at once.
    const bool is_unreachable = result.failure && result.failure->kind == HttpFailure::Kind::unreachable;
    if (is_unreachable || !wait_to_retry(result, failures)) throw error_for(result, revision);
  }
}

std::vector<std::string> HubClient::list_files(const std::string& commit) {
  constexpr std::size_t most_bytes = 20'000'000;
  HttpRequest request = request_for(commit, "");
  request.url = fmt::format("{}/api/models/{}/revision/{}", settings_.endpoint, repo_.id, commit);
  request.silence_timeout = settings_.metadata_timeout;
  for (int failures = 1;; ++failures) {
    std::string body;
    request.on_body = [&](std::string_view bytes) { body += bytes; };
    request.has_enough = [&] { return body.size() > most_bytes; };
    const HttpResult result = http_.send(request, monitor_);
    if (result.failure || !result.head.is_success()) {
      if (!wait_to_retry(result, failures)) throw error_for(result, commit);
      continue;
    }
    try {
      const nlohmann::json reply = nlohmann::json::parse(body);
      std::vector<std::string> names;
      for (const nlohmann::json& file : reply.at("siblings")) names.push_back(file.at("rfilename"));
      std::erase_if(names, [](const std::string& name) { return !is_relative_name(name); });
      return names;
    } catch (const nlohmann::json::exception&) {
      throw bad_reply_error("the list of files");
    }
  }
}

void HubClient::fetch(const RemoteFile& file, ByteSink& sink) {
  std::uint64_t furthest_bytes = sink.size_bytes();
  int failures = 0;
  while (sink.size_bytes() < file.size_bytes) {
    HttpResult result = fetch_once(file, sink);
    if (sink.size_bytes() == file.size_bytes) return;
    if (!result.failure && result.head.is_success()) result.failure = {.cause = "the file was cut short"};
    // A poor connection gets as many tries as it needs, so long as it gets further.
    failures = sink.size_bytes() > furthest_bytes ? 1 : failures + 1;
    furthest_bytes = std::max(furthest_bytes, sink.size_bytes());
    if (!wait_to_retry(result, failures)) throw error_for(result, file.commit);
  }
}

// Each try starts at the Hub, because the address that it redirects to expires.
HttpResult HubClient::fetch_once(const RemoteFile& file, ByteSink& sink) {
  HttpRequest request = request_for(file.commit, file.name);
  request.silence_timeout = settings_.download_timeout;
  request.first_byte = sink.size_bytes();
  request.on_head = [&](const HttpHead& head) {
    if (head.status == partial_content) {
      if (!head.header("content-range").starts_with(fmt::format("bytes {}-", request.first_byte))) {
        sink.clear();
        return false;
      }
    } else if (head.is_success()) {
      sink.clear();  // The server ignores ranges.
    }
    return head.is_success() || head.is_redirect();
  };
  request.on_body = [&](std::string_view bytes) {
    if (bytes.size() > file.size_bytes - sink.size_bytes()) {
      sink.clear();
      throw bad_reply_error(file.name);
    }
    sink.append(bytes);
    monitor_.throw_if_stopped();
  };
  return http_.send(request, monitor_);
}

HttpRequest HubClient::request_for(const std::string& revision, const std::string& name) const {
  if (settings_.offline) {
    throw Error(
        ErrorCode::network,
        fmt::format("The model '{}' is not fully in the cache and offline mode is on; run once without "
                    "--offline and HF_HUB_OFFLINE to download it.",
                    repo_.id));
  }
  if (!host_of(settings_.endpoint)) {
    throw Error(ErrorCode::bad_request,
                "HF_ENDPOINT is not an http or https address; correct it or unset it.");
  }
  std::string url = fmt::format("{}/{}/resolve/{}", settings_.endpoint, repo_.id, percent_encode(revision));
  for (const auto& part : std::filesystem::path(name)) url += "/" + percent_encode(part.string());
  return {.url = url, .bearer_token = settings_.token};
}

bool HubClient::wait_to_retry(const HttpResult& result, int failures) const {
  const std::uint64_t asked_seconds = seconds_to_wait(result.head);
  if (!is_transient(result) || failures > max_retries || asked_seconds >= rate_window_seconds) return false;
  if (asked_seconds > 1)
    monitor_.warn(
        {WarningCode::waiting, "model",
         fmt::format(
             "{} is limiting requests, so the download waits {} s; setting HF_TOKEN raises the limit.",
             host(), asked_seconds)});
  const std::chrono::milliseconds backoff = settings_.first_retry_delay * (1 << (failures - 1));
  pause_for(std::max<std::chrono::milliseconds>(backoff, std::chrono::seconds(asked_seconds)), monitor_);
  return true;
}

// The server's own words are never quoted: they could echo the token.
Error HubClient::error_for(const HttpResult& result, const std::string& revision) const {
  if (result.failure && result.failure->kind == HttpFailure::Kind::certificate) {
    return {ErrorCode::network,
            fmt::format("The certificate of {} could not be verified; set SSL_CERT_FILE to a file with the "
                        "certificates that your network uses.",
                        host())};
  }
  if (result.failure) {
    return {
        ErrorCode::network,
        fmt::format("Could not download '{}' from {} ({}); check your connection and proxy, then try again.",
                    repo_.id, host(), result.failure->cause)};
  }

  const int status = result.head.status;
  const std::string code = result.head.header("x-error-code");
  if (code == "GatedRepo") {
    return {ErrorCode::forbidden,
            fmt::format("The model '{0}' is gated; ask for access at https://huggingface.co/{0} and set "
                        "HF_TOKEN to a token of the account that has it.",
                        repo_.id)};
  }
  if (code == "RevisionNotFound") return unknown_revision_error(revision);
  if (status == unauthorized && code.empty() && !settings_.token.empty()) {
    return {
        ErrorCode::forbidden,
        fmt::format("{} refused your access token for '{}'; set HF_TOKEN to a valid one.", host(), repo_.id)};
  }
  // The Hub hides private models behind 401, and mirrors answer 403 for those that they lack.
  if (status == unauthorized || status == forbidden || status == not_found) return unknown_model_error();
  if (status == too_many_requests) {
    return {
        ErrorCode::network,
        fmt::format("{} is limiting your requests; wait a few minutes, or set HF_TOKEN for a higher limit.",
                    host())};
  }
  return {ErrorCode::network, fmt::format("{} answered with HTTP status {} for '{}'; try again later.",
                                          host(), status, repo_.id)};
}

Error HubClient::unknown_model_error() const {
  return {ErrorCode::not_found,
          fmt::format("'{}' is neither a folder nor a model that {} offers; check the spelling, or set "
                      "HF_TOKEN if the model is private.",
                      repo_.id, host())};
}

Error HubClient::unknown_revision_error(const std::string& revision) const {
  return {
      ErrorCode::not_found,
      fmt::format("{} has no revision '{}' of '{}'; name one of its branches, tags or commits after the @.",
                  host(), revision, repo_.id)};
}

Error HubClient::bad_reply_error(const std::string& name) const {
  return {
      ErrorCode::network,
      fmt::format("The reply of {} for {} of '{}' is not that of a Hub; check HF_ENDPOINT and your proxy.",
                  host(), name, repo_.id)};
}

std::string HubClient::host() const { return host_of(settings_.endpoint).value_or("the Hub"); }

}  // namespace otherwords::hub

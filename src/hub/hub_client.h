#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "hub/http_client.h"
#include "hub/hub_settings.h"
#include "hub/names.h"

namespace otherwords::hub {

// The commit and the etag are safe to use in paths.
struct RemoteFile {
  std::string name;
  std::string commit;
  std::string etag;
  std::uint64_t size_bytes = 0;
};

struct Lookup {
  std::optional<RemoteFile> file;
  // Mirrors leave it out of a 404, which then may also mean that the revision is unknown.
  std::optional<std::string> commit;
  bool is_unknown_revision = false;  // The server said so.
};

// Where a download goes. It may hold the file's beginning already.
class ByteSink {
 public:
  virtual ~ByteSink() = default;

  [[nodiscard]] virtual std::uint64_t size_bytes() const = 0;
  virtual void append(std::string_view bytes) = 0;
  virtual void clear() = 0;
};

// The Hub's protocol for one repository: requests, retries, and what its refusals mean.
class HubClient {
 public:
  HubClient(Repo repo, Settings settings, Monitor monitor);

  [[nodiscard]] Lookup look_up(const std::string& revision, const std::string& name);
  [[nodiscard]] std::vector<std::string> list_files(const std::string& commit);
  // Appends to `sink` until it has the file's size.
  void fetch(const RemoteFile& file, ByteSink& sink);

  [[nodiscard]] Error unknown_model_error() const;
  [[nodiscard]] Error unknown_revision_error(const std::string& revision) const;

 private:
  [[nodiscard]] HttpRequest request_for(const std::string& revision, const std::string& name) const;
  [[nodiscard]] HttpResult fetch_once(const RemoteFile& file, ByteSink& sink);
  [[nodiscard]] bool wait_to_retry(const HttpResult& result, int failures) const;
  [[nodiscard]] Error error_for(const HttpResult& result, const std::string& revision) const;
  [[nodiscard]] Error bad_reply_error(const std::string& name) const;
  [[nodiscard]] std::string host() const;

  Repo repo_;
  Settings settings_;
  Monitor monitor_;
  HttpClient http_;
};

}  // namespace otherwords::hub

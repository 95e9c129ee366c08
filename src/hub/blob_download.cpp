#include "hub/blob_download.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <memory>
#include <utility>

#include "hub/checksum.h"
#include "hub/pause.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;

using ReportBytes = std::function<void(std::uint64_t)>;

constexpr std::chrono::milliseconds lock_poll{50};
constexpr std::uint64_t bytes_per_megabyte = 1'000'000;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::optional<std::uint64_t> size_on_disk(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  return error ? std::nullopt : std::optional(size);
}

// A file of the cache, made if need be and open for writing.
class OpenFile {
 public:
  OpenFile(const fs::path& path, const RepoCache& cache)
      : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE)) {
    if (descriptor_ < 0) throw cache.write_error(last_error());
  }
  ~OpenFile() { close(descriptor_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }

  [[nodiscard]] bool is_deleted() const {
    struct stat status{};
    return fstat(descriptor_, &status) == 0 && status.st_nlink == 0;
  }

 private:
  int descriptor_;
};

// Takes the lock that `huggingface_hub` takes, which the kernel releases however its holder ends. On a file
// system without locks the download goes ahead: rivals write the same bytes to the same places.
std::unique_ptr<OpenFile> lock_blob(const RepoCache& cache, const std::string& etag,
                                    const std::function<void()>& wait) {
  for (;;) {
    auto lock = std::make_unique<OpenFile>(cache.lock_path(etag), cache);
    const bool is_taken = flock(lock->descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // Python's lock may delete its file on release.
    if (!is_taken && !lock->is_deleted()) return lock;
    wait();
  }
}

class PartialBlob final : public ByteSink {
 public:
  PartialBlob(const fs::path& path, const RepoCache& cache, ReportBytes report)
      : cache_(&cache),
        file_(path, cache),
        size_bytes_(size_on_disk(path).value_or(0)),
        report_(std::move(report)) {}

  [[nodiscard]] std::uint64_t size_bytes() const override { return size_bytes_; }

  void append(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t written =
          pwrite(file_.descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(size_bytes_));
      if (written < 0 && errno == EINTR) continue;
      if (written < 0) throw cache_->write_error(last_error());
      bytes.remove_prefix(static_cast<std::size_t>(written));
      size_bytes_ += static_cast<std::uint64_t>(written);
    }
    report_(size_bytes_);
  }

  void clear() override {
    if (size_bytes_ > 0 && ftruncate(file_.descriptor(), 0) != 0) throw cache_->write_error(last_error());
    size_bytes_ = 0;
  }

  // After a power cut, a renamed file could otherwise have its name but not its bytes.
  void flush_to_disk() const {
    if (fsync(file_.descriptor()) != 0 && errno != EINVAL) throw cache_->write_error(last_error());
  }

 private:
  const RepoCache* cache_;
  OpenFile file_;
  std::uint64_t size_bytes_;
  ReportBytes report_;
};

void check_free_space(const std::string& model, const RemoteFile& file, const fs::path& partial) {
  const std::uint64_t needed_bytes =
      file.size_bytes - std::min(file.size_bytes, size_on_disk(partial).value_or(0));
  std::error_code error;
  const fs::space_info space = fs::space(partial.parent_path(), error);
  // Some network file systems report no capacity at all.
  if (error || space.capacity == 0 || space.free >= needed_bytes) return;
  throw Error(
      ErrorCode::failed,
      fmt::format("{} of '{}' needs {} MB but the cache's disk has {} MB free; free some space, or set "
                  "HF_HUB_CACHE to a folder on another disk.",
                  file.name, model, (needed_bytes / bytes_per_megabyte) + 1,
                  space.available / bytes_per_megabyte));
}

}  // namespace

fs::path download_blob(const std::string& model, const RemoteFile& file, HubClient& client,
                       const RepoCache& cache, const Monitor& monitor) {
  const fs::path blob = cache.blob_path(file.etag);
  const fs::path partial = blob.string() + ".incomplete";
  const ReportBytes report = [&](std::uint64_t done_bytes) {
    monitor.report({.stage = Stage::download,
                    .model = model,
                    .file = file.name,
                    .done_bytes = std::min(done_bytes, file.size_bytes),
                    .total_bytes = file.size_bytes});
  };

  cache.prepare_for_blobs();
  const auto lock = lock_blob(cache, file.etag, [&] {
    report(size_on_disk(partial).value_or(0));  // The other process's progress.
    pause_for(lock_poll, monitor);
  });
  if (auto path = cache.find(file.commit, file.name)) return *path;
  std::error_code error;
  if (size_on_disk(blob) == file.size_bytes) {
    fs::remove(partial, error);
    return cache.link(file.commit, file.name, file.etag);
  }

  check_free_space(model, file, partial);
  PartialBlob sink(partial, cache, report);
  const auto fetch_and_verify = [&] {
    report(sink.size_bytes());
    client.fetch(file, sink);
    return has_content_of(partial, file, monitor);
  };
  const bool is_resumed = sink.size_bytes() > 0;
  bool is_intact = fetch_and_verify();
  if (!is_intact && is_resumed) {
    sink.clear();  // The fault may be in what the earlier run left.
    is_intact = fetch_and_verify();
  }
  if (!is_intact) {
    fs::remove(partial, error);
    throw Error(
        ErrorCode::damaged_file,
        fmt::format("The download of {} of '{}' does not match its checksum; try again, and check your "
                    "proxy or mirror if it recurs.",
                    file.name, model));
  }

  sink.flush_to_disk();
  fs::rename(partial, blob, error);
  if (error) throw cache.write_error(error);
  return cache.link(file.commit, file.name, file.etag);
}

}  // namespace otherwords::hub

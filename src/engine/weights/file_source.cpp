#include "engine/weights/file_source.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace otherwords {
namespace {

class FileSource final : public ByteSource {
 public:
  explicit FileSource(const std::filesystem::path& path)
      : size_bytes_(std::filesystem::file_size(path)), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) {
      throw Error(ErrorCode::failed, fmt::format("{} cannot be opened ({}); check its permissions.",
                                                 path.string(), std::generic_category().message(errno)));
    }
  }
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override { close(descriptor_); }

  [[nodiscard]] std::uint64_t size_bytes() const override { return size_bytes_; }

  void read(std::uint64_t offset, std::span<std::byte> into) const override {
    while (!into.empty()) {
      const ssize_t count = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) throw DamagedWeights("reading it failed: " + std::generic_category().message(errno));
      if (count == 0) throw DamagedWeights("it is cut short");
      offset += count;
      into = into.subspan(count);
    }
  }

 private:
  std::uint64_t size_bytes_;
  int descriptor_;
};

}  // namespace

std::shared_ptr<const ByteSource> open_file_source(const std::filesystem::path& path) {
  return std::make_shared<FileSource>(path);
}

}  // namespace otherwords

#include "engine/weights/zip_directory.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <exception>
#include <map>

namespace otherwords {
namespace {

// A ByteSource as libzip reads it.
class Stream {
 public:
  explicit Stream(const ByteSource& source) : source_(source) { zip_error_init(&error_); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { zip_error_fini(&error_); }

  static zip_int64_t callback(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& stream = *static_cast<Stream*>(self);
    try {
      return stream.serve(data, length, command);
    } catch (...) {  // An exception cannot pass through C.
      stream.failure_ = std::current_exception();
      zip_error_set(&stream.error_, ZIP_ER_READ, 0);
      return -1;
    }
  }

  [[nodiscard]] std::uint64_t size_bytes() const { return source_.size_bytes(); }
  [[nodiscard]] ZipEntry last_read() const { return last_read_; }

  // The source's own failure is the better explanation, if there was one.
  [[noreturn]] void fail(const std::string& cause) const {
    if (failure_) std::rethrow_exception(failure_);
    throw DamagedWeights(cause);
  }

 private:
  zip_int64_t serve(void* data, zip_uint64_t length, zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_OPEN:
      case ZIP_SOURCE_CLOSE:
      case ZIP_SOURCE_FREE:
        position_ = 0;
        return 0;
      case ZIP_SOURCE_READ:
        length = std::min(length, size_bytes() - position_);
        source_.read(position_, {static_cast<std::byte*>(data), length});
        if (length > 0) last_read_ = {position_, length};
        position_ += length;
        return static_cast<zip_int64_t>(length);
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t to = zip_source_seek_compute_offset(position_, size_bytes(), data, length, &error_);
        if (to < 0) return -1;
        position_ = to;
        return 0;
      }
      case ZIP_SOURCE_TELL:
        return static_cast<zip_int64_t>(position_);
      case ZIP_SOURCE_STAT: {
        auto& status = *static_cast<zip_stat_t*>(data);
        status.size = size_bytes();
        status.valid |= ZIP_STAT_SIZE;
        return sizeof status;
      }
      case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&error_, data, length);
      default:
        zip_error_set(&error_, ZIP_ER_OPNOTSUPP, 0);
        return -1;
    }
  }

  const ByteSource& source_;
  std::uint64_t position_ = 0;
  ZipEntry last_read_;
  zip_error_t error_{};
  std::exception_ptr failure_;
};

}  // namespace

class ZipDirectory::Archive {
 public:
  explicit Archive(const ByteSource& source) : stream_(source) {
    zip_source_t* input = zip_source_function_create(Stream::callback, &stream_, nullptr);
    if (input == nullptr) throw std::bad_alloc();
    zip_.reset(zip_open_from_source(input, ZIP_RDONLY, nullptr));
    if (zip_) return;
    zip_source_free(input);
    stream_.fail("it is cut short, or its zip directory is broken");
  }

  std::string first_name() {
    const char* name = zip_get_name(zip_.get(), 0, 0);
    if (name == nullptr) stream_.fail("its zip directory is empty");
    return name;
  }

  std::optional<ZipEntry> find(const std::string& name) {
    if (const auto known = located_.find(name); known != located_.end()) return known->second;
    zip_stat_t status;
    if (name.find('\0') != std::string::npos || zip_stat(zip_.get(), name.c_str(), 0, &status) != 0)
      return std::nullopt;
    if (status.comp_method != ZIP_CM_STORE || status.encryption_method != ZIP_EM_NONE)
      throw UnsupportedWeights("was compressed or encrypted after PyTorch saved it");
    const auto offset = status.size == 0 ? 0 : data_offset(status.index);
    if (!offset || status.comp_size != status.size || status.size > stream_.size_bytes() - *offset)
      stream_.fail(fmt::format("its entry {} is not where its zip directory says", shown_name(name)));
    return located_[name] = {*offset, status.size};
  }

 private:
  // libzip has no call for this, but shows it by where it fetches the entry's first byte.
  std::optional<std::uint64_t> data_offset(zip_uint64_t index) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), index, 0),
                                                                  zip_fclose);
    char first = 0;
    if (!file || zip_fread(file.get(), &first, 1) != 1 || stream_.last_read().size_bytes != 1)
      return std::nullopt;
    return stream_.last_read().offset_bytes;
  }

  Stream stream_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::map<std::string, ZipEntry> located_;
};

ZipDirectory::ZipDirectory(const ByteSource& source) : archive_(std::make_unique<Archive>(source)) {}

ZipDirectory::~ZipDirectory() = default;

std::string ZipDirectory::first_name() { return archive_->first_name(); }

std::optional<ZipEntry> ZipDirectory::find(const std::string& name) { return archive_->find(name); }

}  // namespace otherwords

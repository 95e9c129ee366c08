#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/weights/tensor.h"

namespace otherwords {

struct ZipEntry {
  std::uint64_t offset_bytes = 0;
  std::uint64_t size_bytes = 0;
};

// Says where the uncompressed entries of a zip archive lie, so that they can be read in place and by several
// threads, which libzip's own reading does not allow. For one thread at a time. Throws DamagedWeights.
class ZipDirectory {
 public:
  // `source` must outlive this.
  explicit ZipDirectory(const ByteSource& source);
  ~ZipDirectory();

  [[nodiscard]] std::string first_name();
  // The entry lies within the source. Throws UnsupportedWeights if it is compressed or encrypted.
  [[nodiscard]] std::optional<ZipEntry> find(const std::string& name);

 private:
  class Archive;
  std::unique_ptr<Archive> archive_;
};

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "engine/kernels/element_type.h"

namespace otherwords {

// Bytes that can be read in any order, by several threads at once.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  [[nodiscard]] virtual std::uint64_t size_bytes() const = 0;
  // Fills `into`, or throws DamagedWeights.
  virtual void read(std::uint64_t offset, std::span<std::byte> into) const = 0;
};

// What is wrong with a weight file, as a clause. Whoever opened the file adds its name and the remedy.
class DamagedWeights : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Why a file that may be sound is not read, as a clause that starts with its verb. Also completed by
// whoever opened the file.
class UnsupportedWeights : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A name from a weight file as a message may show it: short, and in printable ASCII.
[[nodiscard]] inline std::string shown_name(std::string_view name) {
  constexpr std::size_t most_chars = 100;
  std::string shown;
  for (const char c : name.substr(0, most_chars)) shown += c >= ' ' && c <= '~' ? c : '?';
  return name.size() > most_chars ? shown + "..." : shown;
}

// Where a tensor's elements are, in row-major order. Its reader has checked that they all lie within the
// source.
struct Tensor {
  std::optional<ElementType> type;  // Nothing for a type that the engine does not compute with.
  std::string type_name;
  std::vector<std::uint64_t> shape;
  std::shared_ptr<const ByteSource> source;
  std::uint64_t offset_bytes = 0;
};

using TensorMap = std::map<std::string, Tensor>;

// The size of a tensor's elements. Throws DamagedWeights if that overflows.
[[nodiscard]] inline std::uint64_t tensor_bytes(std::span<const std::uint64_t> shape,
                                                std::uint64_t element_size) {
  std::uint64_t bytes = element_size;
  for (const std::uint64_t extent : shape) {
    if (__builtin_mul_overflow(bytes, extent, &bytes))
      throw DamagedWeights("a tensor has an impossible shape");
  }
  return bytes;
}

}  // namespace otherwords

#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/weights/tensor.h"

namespace otherwords {

struct Axis {
  std::uint64_t extent = 1;
  std::uint64_t stride = 1;  // In elements.
};

// A tensor whose elements lie in any order, such as a transposed one.
struct StridedView {
  std::shared_ptr<const ByteSource> source;
  std::uint64_t offset_bytes = 0;
  std::uint64_t element_size = 1;
  std::vector<Axis> axes;
  std::endian byte_order = std::endian::little;
};

// From the first element to the last, both included. Throws DamagedWeights if that overflows.
[[nodiscard]] std::uint64_t spanned_elements(const std::vector<Axis>& axes);

// Whether the source already has the elements side by side, row-major and little-endian.
[[nodiscard]] bool is_plain(const StridedView& view);

// Presents views as plain tensors. Scattered reads of a file are slow, so a view is read whole and rearranged
// from memory. The sources of one of these hold one view between them, and only until all of it was read.
class StridedSources {
 public:
  StridedSources();

  // The view must lie within its source, and not be plain. Throws DamagedWeights if it overlaps itself
  // so that it has more elements than it spans.
  [[nodiscard]] std::shared_ptr<const ByteSource> open(StridedView view) const;

  struct HeldView;

 private:
  std::shared_ptr<HeldView> held_;
};

}  // namespace otherwords

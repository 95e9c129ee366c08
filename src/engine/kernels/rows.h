#pragma once

#include <cstddef>
#include <span>

#include "engine/kernels/page_buffer.h"

namespace otherwords {

// Weights are packed, and rows are padded, to this many columns: a whole number of vectors on any target.
inline constexpr int panel_width = 16;

[[nodiscard]] constexpr int divide_up(int count, int group) { return (count + group - 1) / group; }

// A view of float32 activations, one row for each token. Kernels may write to a row's padding.
struct Rows {
  float* data = nullptr;
  int count = 0;
  int width = 0;

  // An odd number of cache lines, so that a column does not fall into a few sets of the cache.
  [[nodiscard]] std::ptrdiff_t stride() const {
    return std::ptrdiff_t{(divide_up(width, panel_width) / 2 * 2) + 1} * panel_width;
  }
  [[nodiscard]] std::span<float> operator[](int row) const {
    return {data + (row * stride()), static_cast<std::size_t>(width)};
  }
};

// Memory for rows, kept from one pass to the next. Asking for rows spoils those handed out before.
class RowBuffer {
 public:
  [[nodiscard]] Rows rows(int count, int width) {
    Rows view{.count = count, .width = width};
    if (const std::size_t bytes = count * view.stride() * sizeof(float); bytes > capacity_bytes_) {
      buffer_ = PageBuffer(bytes);
      capacity_bytes_ = bytes;
    }
    view.data = buffer_.as<float>();
    return view;
  }

 private:
  PageBuffer buffer_;
  std::size_t capacity_bytes_ = 0;
};

}  // namespace otherwords

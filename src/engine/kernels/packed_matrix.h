#pragma once

#include <cstddef>
#include <span>

#include "engine/kernels/element_type.h"
#include "engine/kernels/page_buffer.h"
#include "engine/kernels/rows.h"

namespace otherwords {

// A weight matrix in its stored type, in panels of 16 outputs: [input % 2][panel][input / 2][16]. A product
// reads both halves from start to end at once, since memory serves two streams faster than one. Outputs that
// pad the last panel, and an input that pads the last pair, are zero.
class PackedMatrix {
 public:
  PackedMatrix() = default;
  PackedMatrix(ElementType type, int outputs, int inputs)
      : type_(type), outputs_(outputs), inputs_(inputs), buffer_(2 * index(0, 1) * element_bytes(type)) {}

  [[nodiscard]] ElementType type() const { return type_; }
  [[nodiscard]] int outputs() const { return outputs_; }
  [[nodiscard]] int inputs() const { return inputs_; }
  [[nodiscard]] int panels() const { return divide_up(outputs_, panel_width); }
  [[nodiscard]] int input_pairs() const { return divide_up(inputs_, 2); }

  template <typename T>
  [[nodiscard]] T* data() const {
    return buffer_.as<T>();
  }

  [[nodiscard]] std::size_t index(int output, int input) const {
    const std::size_t panel = (input % 2 * panels()) + (output / panel_width);
    return ((panel * input_pairs() + input / 2) * panel_width) + (output % panel_width);
  }

  void populate() const { buffer_.populate(); }

  // Of a float32 matrix.
  void set_row(int output, std::span<const float> weights) const {
    for (int input = 0; input < inputs_; ++input) data<float>()[index(output, input)] = weights[input];
  }

  // Adds one output's weights to `sum`. This is how an embedding is looked up, so a table that is tied
  // to the output weights is held once.
  void add_row_to(int output, std::span<float> sum) const {
    for (int input = 0; input < inputs_; ++input) {
      sum[input] += widen(type_, data<std::byte>() + (index(output, input) * element_bytes(type_)));
    }
  }

 private:
  ElementType type_ = ElementType::float32;
  int outputs_ = 0;
  int inputs_ = 0;
  PageBuffer buffer_;
};

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <span>

#include "engine/kernels/element_type.h"
#include "engine/kernels/page_buffer.h"
#include "engine/kernels/rows.h"

namespace otherwords {

// A weight matrix in its stored type, laid out so that a product reads it once from start to end:
// panels of 16 outputs, each [input][16]. Outputs that pad the last panel are zero.
class PackedMatrix {
 public:
  PackedMatrix() = default;
  PackedMatrix(ElementType type, int outputs, int inputs)
      : type_(type),
        outputs_(outputs),
        inputs_(inputs),
        buffer_(index(panels() * panel_width, 0) * element_bytes(type)) {}

  [[nodiscard]] ElementType type() const { return type_; }
  [[nodiscard]] int outputs() const { return outputs_; }
  [[nodiscard]] int inputs() const { return inputs_; }
  [[nodiscard]] int panels() const { return divide_up(outputs_, panel_width); }

  template <typename T>
  [[nodiscard]] T* data() const {
    return buffer_.as<T>();
  }

  [[nodiscard]] std::size_t index(int output, int input) const {
    const std::size_t panel = output / panel_width;
    return ((panel * inputs_ + input) * panel_width) + (output % panel_width);
  }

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

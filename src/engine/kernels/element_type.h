#pragma once

#include <cstddef>
#include <cstdint>

namespace otherwords {

// How a weight is stored. Arithmetic is always float32.
enum class ElementType : std::uint8_t { float32, float16, bfloat16 };

[[nodiscard]] constexpr std::size_t element_bytes(ElementType type) {
  return type == ElementType::float32 ? 4 : 2;
}

// The exact value of the element at `element`.
[[nodiscard]] float widen(ElementType type, const std::byte* element);

}  // namespace otherwords

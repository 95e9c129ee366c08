#pragma once

#include <cstddef>
#include <cstdint>

namespace otherwords {

// How a weight is stored. Arithmetic is always float32. Each dispatch is a switch, so that the compiler names
// those that a new type needs.
enum class ElementType : std::uint8_t { float32, float16, bfloat16 };

[[nodiscard]] constexpr std::size_t element_bytes(ElementType type) {
  switch (type) {
    case ElementType::float16:
    case ElementType::bfloat16:
      return 2;
    case ElementType::float32:
      break;
  }
  return 4;
}

// The exact value of the element at `element`.
[[nodiscard]] float widen(ElementType type, const std::byte* element);

}  // namespace otherwords

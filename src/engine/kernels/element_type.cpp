#include "engine/kernels/element_type.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace otherwords {
namespace {

static_assert(std::endian::native == std::endian::little, "Weight files are little-endian.");

float widen_float16(std::uint32_t bits) {
  const std::uint32_t magnitude = bits & 0x7FFFU;
  // Moved to float32's fields, the value is short by the difference of the two exponent biases.
  float value = std::bit_cast<float>(magnitude << 13U) * 0x1p112F;
  if (magnitude == 0x7C00U) value = std::numeric_limits<float>::infinity();
  if (magnitude > 0x7C00U) value = std::numeric_limits<float>::quiet_NaN();
  return (bits & 0x8000U) != 0 ? -value : value;
}

}  // namespace

float widen(ElementType type, const std::byte* element) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, element, element_bytes(type));
  switch (type) {
    case ElementType::float16:
      return widen_float16(bits);
    case ElementType::bfloat16:
      return std::bit_cast<float>(bits << 16U);
    case ElementType::float32:
      break;
  }
  return std::bit_cast<float>(bits);
}

}  // namespace otherwords

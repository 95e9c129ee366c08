#pragma once

#include <cstdint>

namespace otherwords {

enum class Activation : std::uint8_t { none, gelu, gelu_tanh, relu, silu, tanh };

}  // namespace otherwords

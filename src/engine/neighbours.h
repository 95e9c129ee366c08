#pragma once

#include <span>
#include <vector>

#include "core/encoders.h"

namespace otherwords {

// For each vector, the at most `most` others whose dot product with it exceeds `threshold`: the highest
// first, and the lower index first among equals. The vectors have one length.
[[nodiscard]] std::vector<std::vector<Neighbour>> find_neighbours(
    std::span<const std::span<const float>> vectors, double threshold, std::size_t most,
    const Monitor& monitor);

}  // namespace otherwords

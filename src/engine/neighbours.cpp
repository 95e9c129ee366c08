#include "engine/neighbours.h"

#include <algorithm>
#include <memory>

#include "engine/kernels/linear.h"
#include "engine/kernels/logits.h"
#include "engine/kernels/parallel.h"

namespace otherwords {

std::vector<std::vector<Neighbour>> find_neighbours(std::span<const std::span<const float>> vectors,
                                                    double threshold, std::size_t most,
                                                    const Monitor& monitor) {
  if (vectors.empty()) return {};
  const int count = static_cast<int>(vectors.size());
  const int width = static_cast<int>(vectors.front().size());
  const auto matrix = std::make_shared<PackedMatrix>(ElementType::float32, count, width);
  for (int row = 0; row < count; ++row) matrix->set_row(row, vectors[row]);

  constexpr int block_rows = 96;
  std::vector<std::vector<Neighbour>> neighbours(count);
  RowBuffer input_buffer;
  RowBuffer product_buffer;
  for (int first = 0; first < count; first += block_rows) {
    monitor.throw_if_stopped();
    const Rows input = input_buffer.rows(std::min(block_rows, count - first), width);
    for (int row = 0; row < input.count; ++row) std::ranges::copy(vectors[first + row], input[row].begin());
    const Rows products = product_buffer.rows(input.count, count);
    apply_linear({.weights = matrix}, input, products);
    parallel_for(input.count, [&](int row) {
      std::vector<Neighbour>& found = neighbours[first + row];
      for (const int other : highest_logits(products[row], static_cast<int>(most) + 1)) {
        const float similarity = products[row][other];
        if (other != first + row && similarity > threshold && found.size() < most)
          found.push_back({other, similarity});
      }
    });
  }
  return neighbours;
}

}  // namespace otherwords

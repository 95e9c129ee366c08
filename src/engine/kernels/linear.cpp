#include "engine/kernels/linear.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "engine/kernels/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/linear.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/kernels/activation-inl.h"
#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {
namespace {

constexpr int panel_vectors = panel_width / lanes;
// As many rows as leave their sums in registers: 32 with AVX-512 or NEON, else 16.
constexpr int tile_rows = lanes == 16 ? 12 : (lanes == 8 || HWY_ARCH_ARM) ? 6 : 2;
// With AVX-512 a panel is one vector, and a tile of one panel would wait on a load for each product.
constexpr int tile_panels = lanes == 16 ? 2 : 1;
// A slice of a panel stays in the first-level cache while every tile passes over it. Summing slices
// apart also rounds less than one long sum. Changing this changes results in their last bits.
constexpr int slice_pairs = 128;
// A slice of a block of rows stays in the second-level cache while a group of panels passes over it.
constexpr int block_rows = 192;
constexpr int group_panels = 4;

// A block of input rows in the order in which it is read: [slice][tile][input][row of the tile].
struct Tiles {
  Tiles(const Rows& input, RowBuffer& buffer)
      : rows(input.count), pairs(divide_up(input.width, 2)), data(buffer.rows(rows, 2 * pairs).data) {}

  [[nodiscard]] int count() const { return divide_up(rows, tile_rows); }
  // Tiles are of even height: a last tile of one row would wait on its own sums.
  [[nodiscard]] int first_row(int tile) const { return tile * rows / count(); }
  [[nodiscard]] int pairs_from(int pair) const { return std::min(slice_pairs, pairs - pair); }
  [[nodiscard]] float* at(int pair, int row) const {
    return data + (2 * ((std::ptrdiff_t{pair} * rows) + (std::ptrdiff_t{row} * pairs_from(pair))));
  }

  int rows;
  int pairs;
  float* data;
};

template <int Height>
void interleave(int height, const float* from, std::ptrdiff_t stride, std::ptrdiff_t inputs, float* to) {
  if constexpr (Height > 1) {
    if (height < Height) return interleave<Height - 1>(height, from, stride, inputs, to);
  }
  for (std::ptrdiff_t k = 0; k < inputs; ++k) {
#pragma GCC unroll 12
    for (int row = 0; row < Height; ++row) *to++ = from[(row * stride) + k];
  }
  if (inputs % 2 == 1) std::fill_n(to, Height, 0.0F);
}

void fill_tile(const Rows& input, const Tiles& tiles, int tile) {
  const int row = tiles.first_row(tile);
  for (int k = 0; k < input.width; k += 2 * slice_pairs) {
    interleave<tile_rows>(tiles.first_row(tile + 1) - row, &input[row][k], input.stride(),
                          std::min(2 * slice_pairs, input.width - k), tiles.at(k / 2, row));
  }
}

template <typename Weight>
HWY_INLINE Vector load_weights(const Weight* from) {
  if constexpr (std::is_same_v<Weight, float>) {
    return load(from);
  } else {
    return hn::PromoteTo(floats, hn::LoadU(hn::Rebind<Weight, Floats>(), from));
  }
}

// Weights in the first half of a matrix, and how far it is to their pairs in the second, and to the next
// panel.
template <typename Weight>
struct Slice {
  const Weight* even;
  std::ptrdiff_t to_odd;
  std::ptrdiff_t to_next_panel;
  int pairs;
};

// Weights to fetch from both halves while a tile computes: `step` more for each pair.
template <typename Weight>
struct Lookahead {
  const Weight* from;
  std::ptrdiff_t step;
};

// Adds one slice's products to the sums of `height` rows, at most `Height`. Each panel has `panel_sums`.
template <int Height, int Panels, typename Weight>
HWY_NOINLINE void multiply_tile(int height, const float* input, Slice<Weight> slice, Lookahead<Weight> ahead,
                                float* sums, std::ptrdiff_t panel_sums) {
  if constexpr (Height > 1) {
    if (height < Height)
      return multiply_tile<Height - 1, Panels>(height, input, slice, ahead, sums, panel_sums);
  }
  constexpr int vectors = Panels * panel_vectors;
  Vector partial[Height * vectors];
#pragma GCC unroll 96
  for (Vector& sum : partial) sum = all(0.0F);
#pragma GCC unroll 2
  for (int pair = 0; pair < slice.pairs; ++pair, slice.even += panel_width, ahead.from += ahead.step) {
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half, input += Height) {
      Vector weights[vectors];
#pragma GCC unroll 16
      for (std::ptrdiff_t v = 0; v < vectors; ++v) {
        const std::ptrdiff_t stream = (half * slice.to_odd) + (v / panel_vectors * slice.to_next_panel);
        if (v % panel_vectors == 0) hwy::Prefetch(ahead.from + stream);
        weights[v] = load_weights(slice.even + stream + (v % panel_vectors * lanes));
      }
#pragma GCC unroll 12
      for (int row = 0; row < Height; ++row) {
        const Vector value = all(input[row]);
#pragma GCC unroll 16
        for (int v = 0; v < vectors; ++v) {
          Vector& sum = partial[(row * vectors) + v];
          sum = hn::MulAdd(value, weights[v], sum);
        }
      }
    }
  }
#pragma GCC unroll 96
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{Height} * vectors; ++i) {
    const std::ptrdiff_t v = i % vectors;
    float* const at =
        sums + (v / panel_vectors * panel_sums) + (i / vectors * panel_width) + (v % panel_vectors * lanes);
    store(hn::Add(load(at), partial[i]), at);
  }
}

// The tiles share out the fetching of the slice that comes next, so that memory is busy all the time.
// `due` is where results will soon be written, if anywhere: another core may have those lines.
template <int Panels, typename Weight>
void multiply_slice(const Tiles& tiles, int pair, Slice<Weight> slice, const Weight* next, const Rows& due,
                    float* sums) {
  // A lone tile fetches for itself, and further ahead where it gets through its weights sooner.
  constexpr std::size_t near_bytes = lanes == 16 ? 4096 : 1024;
  const int count = tiles.count();
  Lookahead<Weight> ahead{count == 1 ? slice.even + (near_bytes / sizeof(Weight)) : next,
                          divide_up(panel_width, count)};
  for (int tile = 0, row = 0; tile < count; ++tile) {
    const int end = tiles.first_row(tile + 1);
    for (int i = row; i < std::min(end, due.count); ++i) {
      for (std::ptrdiff_t panel = 0; panel < Panels; ++panel)
        __builtin_prefetch(due[i].data() + (panel * panel_width), 1);
    }
    multiply_tile<tile_rows, Panels>(end - row, tiles.at(pair, row), slice, ahead,
                                     sums + (std::ptrdiff_t{row} * panel_width),
                                     std::ptrdiff_t{tiles.rows} * panel_width);
    ahead.from += slice.pairs * ahead.step;
    row = end;
  }
}

// What one call of `apply_linear` does with one block of rows.
struct Product {
  const Linear* linear;
  Tiles input;
  Rows output;
  Epilogue epilogue;
};

// `sums` is [panel][row][16].
void finish_panels(const Product& product, const float* sums, int first_panel, int end_panel) {
  const auto [activation, write] = product.epilogue;
  const float* bias = product.linear->bias.empty() ? nullptr : product.linear->bias.data();
  const Rows output = product.output;
  for (int row = 0; row < output.count; ++row) {
    float* results = output[row].data();
    for (int column = first_panel * panel_width; column < end_panel * panel_width; column += lanes) {
      const std::ptrdiff_t line = (((column / panel_width) - first_panel) * output.count) + row;
      Vector value = load(sums + (line * panel_width) + (column % panel_width));
      if (bias != nullptr) value = hn::Add(value, load(bias + column));
      value = activate(activation, value);
      if (write == Epilogue::Write::add) value = hn::Add(value, load(results + column));
      if (write == Epilogue::Write::multiply) value = hn::Mul(value, load(results + column));
      store(value, results + column);
    }
  }
}

template <typename Weight>
void multiply_panels(const Product& product, int first_panel, int end_panel) {
  const PackedMatrix& matrix = *product.linear->weights;
  const Tiles& tiles = product.input;
  const auto weights_at = [&](int panel, int pair) {
    return matrix.data<Weight>() + matrix.index(panel * panel_width, 2 * pair);
  };
  const auto to_odd = static_cast<std::ptrdiff_t>(matrix.index(0, 1));
  const auto to_next_panel = static_cast<std::ptrdiff_t>(matrix.index(panel_width, 0));
  // One tile stays in the cache anyway, and its time goes on reading the weights, which is quickest in order.
  const int group = tiles.count() == 1 ? 1 : group_panels;
  const std::ptrdiff_t panel_sums = std::ptrdiff_t{tiles.rows} * panel_width;
  alignas(64) std::array<float, std::size_t{group_panels} * block_rows * panel_width> sums;
  for (int first = first_panel; first < end_panel; first += group) {
    const int end = std::min(first + group, end_panel);
    std::fill_n(sums.begin(), (end - first) * panel_sums, 0.0F);
    for (int pair = 0; pair < tiles.pairs; pair += slice_pairs) {
      const bool is_last = pair + slice_pairs >= tiles.pairs;
      for (int panel = first; panel < end; panel += tile_panels) {
        const Weight* next = panel + tile_panels < end ? weights_at(panel + tile_panels, pair)
                             : is_last                 ? weights_at(end, 0)
                                                       : weights_at(first, pair + slice_pairs);
        const std::ptrdiff_t column = std::ptrdiff_t{panel} * panel_width;
        if (is_last && !product.linear->bias.empty()) hwy::Prefetch(&product.linear->bias[column]);
        const Rows due{product.output.data + column, is_last ? tiles.rows : 0, product.output.width};
        const auto run =
            panel + tile_panels <= end ? multiply_slice<tile_panels, Weight> : multiply_slice<1, Weight>;
        run(tiles, pair, {weights_at(panel, pair), to_odd, to_next_panel, tiles.pairs_from(pair)}, next, due,
            &sums[(panel - first) * panel_sums]);
      }
    }
    finish_panels(product, sums.data(), first, end);
  }
}

void multiply(const Linear& linear, const Rows& input, const Rows& output, const Epilogue& epilogue) {
  auto run = multiply_panels<float>;
  switch (linear.weights->type()) {
    case ElementType::float16:
      run = multiply_panels<hwy::float16_t>;
      break;
    case ElementType::bfloat16:
      run = multiply_panels<hwy::bfloat16_t>;
      break;
    case ElementType::float32:
      break;
  }
  const int panels = linear.weights->panels();
  // Small enough that threads finish together.
  const int task_panels = panels >= 32 * thread_count() ? group_panels : tile_panels;
  thread_local RowBuffer tile_buffer;
  for (int row = 0; row < input.count; row += block_rows) {
    const Rows block{input[row].data(), std::min(block_rows, input.count - row), input.width};
    const Product product{
        &linear, {block, tile_buffer}, {output[row].data(), block.count, output.width}, epilogue};
    parallel_for(product.input.count(), [&](int tile) { fill_tile(block, product.input, tile); });
    parallel_in_order(divide_up(panels, task_panels), [&](int task) {
      run(product, task * task_panels, std::min((task + 1) * task_panels, panels));
    });
  }
}

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {

HWY_EXPORT(multiply);

void apply_linear(const Linear& linear, const Rows& input, const Rows& output, const Epilogue& epilogue) {
  HWY_DYNAMIC_DISPATCH(multiply)(linear, input, output, epilogue);
}

}  // namespace otherwords
#endif

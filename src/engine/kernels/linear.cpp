#include "engine/kernels/linear.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <type_traits>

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
// As many rows as leave their sums in registers.
constexpr int tile_rows = lanes == panel_width ? 12 : 6;
// A slice of a panel stays in the first-level cache while every tile passes over it. Summing slices
// apart also rounds less than one long sum. Changing this changes results in their last bits.
constexpr int slice_inputs = 256;
// A block of input rows stays in the second-level cache while a task's panels pass over it.
constexpr int block_floats = 72 * 1024;
constexpr int most_block_rows = 96;

template <typename Weight>
HWY_INLINE Vector load_weights(const Weight* from) {
  if constexpr (std::is_same_v<Weight, float>) {
    return load(from);
  } else {
    return hn::PromoteTo(floats, hn::LoadU(hn::Rebind<Weight, Floats>(), from));
  }
}

// Memory to fetch while a tile computes: `step_bytes` more for each input.
struct Lookahead {
  const char* from;
  std::ptrdiff_t step_bytes;
};

// Adds one slice's products to the sums of `count` rows, at most `Count`.
template <int Count, typename Weight>
void multiply_tile(int count, const float* input, std::ptrdiff_t stride, const Weight* slice, int inputs,
                   Lookahead ahead, float* sums) {
  if constexpr (Count > 1) {
    if (count < Count) return multiply_tile<Count - 1>(count, input, stride, slice, inputs, ahead, sums);
  }
  Vector partial[Count * panel_vectors];
#pragma GCC unroll 96
  for (Vector& sum : partial) sum = all(0.0F);
#pragma GCC unroll 2
  for (std::ptrdiff_t k = 0; k < inputs; ++k) {
    hwy::Prefetch(ahead.from + (k * ahead.step_bytes));
    Vector weights[panel_vectors];
#pragma GCC unroll 16
    for (std::ptrdiff_t v = 0; v < panel_vectors; ++v) {
      weights[v] = load_weights(slice + (k * panel_width) + (v * lanes));
    }
#pragma GCC unroll 12
    for (int row = 0; row < Count; ++row) {
      const Vector value = all(input[(row * stride) + k]);
#pragma GCC unroll 16
      for (int v = 0; v < panel_vectors; ++v) {
        Vector& sum = partial[(row * panel_vectors) + v];
        sum = hn::MulAdd(value, weights[v], sum);
      }
    }
  }
#pragma GCC unroll 96
  for (std::size_t i = 0; i < std::size_t{Count} * panel_vectors; ++i) {
    store(hn::Add(load(sums + (i * lanes)), partial[i]), sums + (i * lanes));
  }
}

template <typename Weight>
void multiply_panel(const Rows& input, const Weight* panel, float* sums) {
  const int tiles = divide_up(input.count, tile_rows);
  for (int k = 0; k < input.width; k += slice_inputs) {
    const int inputs = std::min(slice_inputs, input.width - k);
    const Weight* slice = panel + (std::ptrdiff_t{k} * panel_width);
    // The tiles share out the fetching of what comes next, so that memory is busy all the time.
    constexpr int input_bytes = panel_width * sizeof(Weight);
    Lookahead ahead{reinterpret_cast<const char*>(slice) + (tiles == 1 ? 4096 : inputs * input_bytes),
                    divide_up(input_bytes, tiles)};
    for (int tile = 0, row = 0; tile < tiles; ++tile) {
      // Tiles of even height: a last tile of one row would wait on its own sums.
      const int count = (input.count - row) / (tiles - tile);
      multiply_tile<tile_rows>(count, &input[row][k], input.stride(), slice, inputs, ahead,
                               sums + (std::ptrdiff_t{row} * panel_width));
      ahead.from += inputs * ahead.step_bytes;
      row += count;
    }
  }
}

void finish_panel(const float* sums, const float* bias, const Epilogue& epilogue, const Rows& output,
                  int column) {
  for (int row = 0; row < output.count; ++row, sums += panel_width) {
    float* results = output[row].data() + column;
    for (int i = 0; i < panel_width; i += lanes) {
      Vector value = load(sums + i);
      if (bias != nullptr) value = hn::Add(value, load(bias + column + i));
      value = activate(epilogue.activation, value);
      if (epilogue.write == Epilogue::Write::add) value = hn::Add(value, load(results + i));
      if (epilogue.write == Epilogue::Write::multiply) value = hn::Mul(value, load(results + i));
      store(value, results + i);
    }
  }
}

template <typename Weight>
void multiply_panels(const Linear& linear, const Rows& input, const Rows& output, const Epilogue& epilogue,
                     int first_panel, int end_panel) {
  const PackedMatrix& weights = *linear.weights;
  const float* bias = linear.bias.empty() ? nullptr : linear.bias.data();
  const int block_rows =
      std::clamp(block_floats / input.width / tile_rows * tile_rows, 2 * tile_rows, most_block_rows);
  alignas(64) std::array<float, std::size_t{most_block_rows} * panel_width> sums;
  for (int row = 0; row < input.count; row += block_rows) {
    const int count = std::min(block_rows, input.count - row);
    for (int column = first_panel * panel_width; column < end_panel * panel_width; column += panel_width) {
      std::fill_n(sums.begin(), count * panel_width, 0.0F);
      // Each result goes to a line of its own, which the processor cannot foresee.
      for (int i = row; i < row + count; ++i) hwy::Prefetch(output[i].data() + column);
      multiply_panel({input[row].data(), count, input.width},
                     weights.data<Weight>() + weights.index(column, 0), sums.data());
      finish_panel(sums.data(), bias, epilogue, {output[row].data(), count, output.width}, column);
    }
  }
}

void apply_panels(const Linear& linear, const Rows& input, const Rows& output, const Epilogue& epilogue,
                  int first_panel, int end_panel) {
  switch (linear.weights->type()) {
    case ElementType::float32:
      return multiply_panels<float>(linear, input, output, epilogue, first_panel, end_panel);
    case ElementType::float16:
      return multiply_panels<hwy::float16_t>(linear, input, output, epilogue, first_panel, end_panel);
    case ElementType::bfloat16:
      return multiply_panels<hwy::bfloat16_t>(linear, input, output, epilogue, first_panel, end_panel);
  }
}

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {

HWY_EXPORT(apply_panels);

void apply_linear(const Linear& linear, const Rows& input, const Rows& output, const Epilogue& epilogue) {
  // Several tasks for each thread even out their speeds; a task's weights should stay in the last cache.
  constexpr int tasks_per_thread = 4;
  constexpr int most_task_panels = 32;
  const int panels = linear.weights->panels();
  const int task_panels = std::min(divide_up(panels, thread_count() * tasks_per_thread), most_task_panels);
  parallel_for(divide_up(panels, task_panels), [&](int task) {
    const int first = task * task_panels;
    HWY_DYNAMIC_DISPATCH(apply_panels)(linear, input, output, epilogue, first,
                                       std::min(first + task_panels, panels));
  });
}

}  // namespace otherwords
#endif

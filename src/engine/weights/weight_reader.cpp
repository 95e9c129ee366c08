#include "engine/weights/weight_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include "engine/kernels/parallel.h"

namespace otherwords {
namespace {

bool starts_with_panel(std::span<const int> outputs) {
  if (outputs.size() < panel_width || outputs[0] % panel_width != 0) return false;
  const auto panel = outputs.first(panel_width);
  return std::ranges::adjacent_find(panel, [](int output, int next) { return next != output + 1; }) ==
         panel.end();
}

// `Bits` is an integer as wide as an element, since packing only moves them.
template <typename Bits>
void pack(const Tensor& tensor, std::span<const int> outputs, MatrixOrder order, const PackedMatrix& matrix) {
  const int rows = static_cast<int>(tensor.shape[0]);
  const std::size_t columns = tensor.shape[1];
  constexpr int task_rows = 2 * panel_width;
  parallel_for(divide_up(rows, task_rows), [&](int task) {
    const int first = task * task_rows;
    const int count = std::min(task_rows, rows - first);
    thread_local std::vector<Bits> block;
    block.resize(count * columns);
    tensor.source->read(tensor.offset_bytes + (first * columns * sizeof(Bits)),
                        std::as_writable_bytes(std::span(block)));

    const bool by_output = order == MatrixOrder::outputs_by_inputs;
    const auto block_outputs = by_output ? outputs.subspan(first, count) : outputs;
    const int inputs = by_output ? static_cast<int>(columns) : count;
    const std::size_t input_step = by_output ? 1 : columns;
    const std::size_t output_step = by_output ? columns : 1;
    const std::size_t to_odd = matrix.index(0, 1);
    for (std::size_t i = 0; i < block_outputs.size();) {
      // A whole panel's weights for one input are written at once, which lets many writes be under way.
      const std::size_t size = starts_with_panel(block_outputs.subspan(i)) ? panel_width : 1;
      Bits* const start = matrix.data<Bits>() + matrix.index(block_outputs[i], by_output ? 0 : first);
      for (int input = 0; input < inputs; ++input) {
        const Bits* from = &block[(input * input_step) + (i * output_step)];
        Bits* to = start + (input % 2 * to_odd) + (std::size_t{panel_width} * (input / 2));
        if (size == 1) {
          *to = *from;
        } else if (by_output) {
          std::array<Bits, panel_width> line;
#pragma GCC unroll 16
          for (std::size_t j = 0; j < panel_width; ++j) line[j] = from[j * output_step];
          std::memcpy(to, line.data(), sizeof line);
        } else {
          std::memcpy(to, from, panel_width * sizeof(Bits));
        }
      }
      i += size;
    }
  });
}

}  // namespace

std::vector<int> consecutive_outputs(int first, int count) {
  std::vector<int> outputs(count);
  std::iota(outputs.begin(), outputs.end(), first);
  return outputs;
}

WeightReader::WeightReader(std::string model, TensorMap tensors, std::string optional_prefix,
                           std::vector<Alias> aliases, std::uint64_t total_bytes, Monitor monitor,
                           std::shared_ptr<SharedMatrices> shared)
    : model_(std::move(model)),
      tensors_(std::move(tensors)),
      optional_prefix_(std::move(optional_prefix)),
      aliases_(std::move(aliases)),
      monitor_(std::move(monitor)),
      progress_{.stage = Stage::load, .model = model_, .total_bytes = total_bytes},
      shared_(std::move(shared)) {}

bool WeightReader::has(const std::string& name) const { return find(name) != nullptr; }

const Tensor* WeightReader::find(const std::string& name) const {
  std::vector<std::string> spellings{name};
  for (const auto& [usual, other] : aliases_) {
    if (name.ends_with(usual)) spellings.push_back(name.substr(0, name.size() - usual.size()) + other);
  }
  for (const std::string& spelling : spellings) {
    for (const std::string& full : {optional_prefix_ + spelling, spelling}) {
      if (const auto found = tensors_.find(full); found != tensors_.end()) return &found->second;
    }
  }
  return nullptr;
}

bool WeightReader::are_equal(const std::string& first, const std::string& second) const {
  const Tensor* a = find(first);
  const Tensor* b = find(second);
  if (a == nullptr || b == nullptr || !a->type || a->type != b->type || a->shape != b->shape) return false;
  if (a->source == b->source && a->offset_bytes == b->offset_bytes) return true;
  constexpr std::uint64_t block_bytes = 1'000'000;
  const std::uint64_t size = tensor_bytes(a->shape, element_bytes(*a->type));
  for (std::uint64_t done = 0; done < size; done += block_bytes) {
    std::vector<std::byte> of_a(std::min(block_bytes, size - done));
    std::vector<std::byte> of_b(of_a.size());
    a->source->read(a->offset_bytes + done, of_a);
    b->source->read(b->offset_bytes + done, of_b);
    if (std::memcmp(of_a.data(), of_b.data(), of_a.size()) != 0) return false;
  }
  return true;
}

const Tensor& WeightReader::require(const std::string& name, const std::vector<std::uint64_t>& shape) const {
  const Tensor* tensor = find(name);
  if (tensor == nullptr) {
    throw Error(ErrorCode::damaged_file,
                fmt::format("The weights of {} lack {}, which its config.json calls for; use files that were "
                            "saved together, from the whole model.",
                            model_, name));
  }
  if (!tensor->type) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{} stores {} as {}; use a copy in float32, float16 or bfloat16.", model_, name,
                            tensor->type_name));
  }
  if (tensor->shape != shape) {
    throw Error(
        ErrorCode::damaged_file,
        fmt::format("{} has {} of shape [{}] where its config.json calls for [{}]; use files that were "
                    "saved together.",
                    model_, name, fmt::join(tensor->shape, ", "), fmt::join(shape, ", ")));
  }
  return *tensor;
}

std::vector<float> WeightReader::vector(const std::string& name, int size) {
  const Tensor& tensor = require(name, {static_cast<std::uint64_t>(size)});
  const ElementType type = tensor.type.value();
  std::vector<std::byte> stored(size * element_bytes(type));
  tensor.source->read(tensor.offset_bytes, stored);
  std::vector<float> values(size);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = widen(type, &stored[i * element_bytes(type)]);
  return values;
}

std::shared_ptr<const PackedMatrix> WeightReader::matrix(std::span<const MatrixPart> parts, int inputs,
                                                         MatrixOrder order) {
  return shared_->find_or_pack(fmt::format("{} {}", parts.front().name, parts.front().part),
                               [&] { return pack_matrix(parts, inputs, order); });
}

SharedMatrices::Matrix WeightReader::pack_matrix(std::span<const MatrixPart> parts, int inputs,
                                                 MatrixOrder order) {
  std::vector<Tensor> tensors;
  int outputs = 0;
  for (const MatrixPart& part : parts) {
    std::vector<std::uint64_t> shape{part.outputs.size() * part.parts, static_cast<std::uint64_t>(inputs)};
    if (order == MatrixOrder::inputs_by_outputs) std::ranges::reverse(shape);
    Tensor& tensor = tensors.emplace_back(require(part.name, shape));
    tensor.shape[0] /= part.parts;
    tensor.offset_bytes += part.part * tensor_bytes(tensor.shape, element_bytes(tensor.type.value()));
    outputs += static_cast<int>(part.outputs.size());
    if (tensors.back().type != tensors.front().type) {
      throw Error(ErrorCode::unsupported,
                  fmt::format("{} stores {} and {} in different types; save it in one type.", model_,
                              parts.front().name, part.name));
    }
  }

  const ElementType type = tensors.front().type.value();
  auto matrix = std::make_shared<PackedMatrix>(type, outputs, inputs);
  matrix->populate();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    monitor_.throw_if_stopped();
    monitor_.report(progress_);
    (element_bytes(type) == 4 ? pack<std::uint32_t> : pack<std::uint16_t>)(tensors[i], parts[i].outputs,
                                                                           order, *matrix);
    progress_.done_bytes += tensor_bytes(tensors[i].shape, element_bytes(type));
  }
  return matrix;
}

}  // namespace otherwords

#include "engine/weights/strided_source.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <mutex>
#include <ranges>
#include <utility>

namespace otherwords {

struct StridedSources::HeldView {
  std::mutex mutex;
  const ByteSource* owner = nullptr;
  std::shared_ptr<const std::byte[]> elements;
  std::uint64_t unread_bytes = 0;
};

namespace {

constexpr std::uint64_t window_bytes = 1 << 16;
// Copying goes by squares of this many rows and columns, so that a transposition uses whole cache lines.
constexpr std::uint64_t tile_size = 32;

bool is_empty(const std::vector<Axis>& axes) { return std::ranges::count(axes, 0U, &Axis::extent) > 0; }

std::uint64_t size_of(const std::vector<Axis>& axes, std::uint64_t element_size) {
  std::vector<std::uint64_t> shape(axes.size());
  std::ranges::transform(axes, shape.begin(), &Axis::extent);
  return tensor_bytes(shape, element_size);
}

// The same elements in the same order on as few axes as can be, but at least one.
std::vector<Axis> merge_axes(const std::vector<Axis>& axes) {
  std::vector<Axis> merged;
  for (const Axis& axis : axes) {
    if (axis.extent == 1) continue;
    if (!merged.empty() && merged.back().stride == axis.extent * axis.stride) {
      merged.back() = {merged.back().extent * axis.extent, axis.stride};
    } else {
      merged.push_back(axis);
    }
  }
  if (merged.empty()) merged.emplace_back();
  return merged;
}

// Where the element is that comes at `index` in row-major order.
std::uint64_t position_of(std::uint64_t index, const std::vector<Axis>& axes) {
  std::uint64_t position = 0;
  for (const Axis& axis : std::views::reverse(axes)) {
    position += index % axis.extent * axis.stride;
    index /= axis.extent;
  }
  return position;
}

// `Size` is the size of an element: a constant where speed matters.
template <typename Size>
void gather(const std::byte* from, const std::vector<Axis>& axes, Size size, std::uint64_t first,
            std::span<std::byte> into) {
  struct Row {
    const std::byte* from;
    std::byte* to;
    std::uint64_t count;
  };
  const auto [columns, stride] = axes.back();
  const std::uint64_t total = into.size() / size;
  for (std::uint64_t done = 0; done < total;) {
    std::array<Row, tile_size> rows{};
    std::uint64_t longest = 0;
    for (Row& row : rows) {
      if (done == total) break;
      row = {from + (position_of(first + done, axes) * size), &into[done * size],
             std::min(columns - ((first + done) % columns), total - done)};
      longest = std::max(longest, row.count);
      done += row.count;
    }
    for (std::uint64_t start = 0; start < longest; start += tile_size) {
      for (const Row row : rows) {
        const std::uint64_t end = std::min(start + tile_size, row.count);
        for (std::uint64_t i = start; i < end; ++i)
          std::memcpy(row.to + (i * size), row.from + (i * stride * size), size);
      }
    }
  }
}

class StridedSource final : public ByteSource {
 public:
  StridedSource(StridedView view, std::shared_ptr<StridedSources::HeldView> held)
      : view_(std::move(view)), size_bytes_(size_of(view_.axes, view_.element_size)), held_(std::move(held)) {
    // The copy in memory keeps the file's order, without its gaps.
    held_axes_ = merge_axes(view_.axes);
    std::vector<Axis*> by_stride;
    for (Axis& axis : held_axes_) {
      if (axis.stride > 0) by_stride.push_back(&axis);
    }
    std::ranges::sort(by_stride, std::less(), &Axis::stride);
    for (Axis* axis : by_stride) {
      file_axes_.insert(file_axes_.begin(), *axis);
      axis->stride = held_elements_;
      held_elements_ *= axis->extent;
    }
    file_axes_ = merge_axes(file_axes_);
    if (held_elements_ > spanned_elements(file_axes_)) throw DamagedWeights("a tensor overlaps itself");
  }
  StridedSource(const StridedSource&) = delete;
  StridedSource& operator=(const StridedSource&) = delete;
  ~StridedSource() override {
    const std::scoped_lock lock(held_->mutex);
    if (held_->owner == this) release();
  }

  [[nodiscard]] std::uint64_t size_bytes() const override { return size_bytes_; }

  void read(std::uint64_t offset, std::span<std::byte> into) const override {
    if (offset > size_bytes_ || into.size() > size_bytes_ - offset) throw DamagedWeights("it is cut short");
    if (into.empty()) return;
    const std::shared_ptr<const std::byte[]> elements = hold(into.size());
    const std::uint64_t size = view_.element_size;
    const std::uint64_t skipped = offset % size;
    if (skipped == 0 && into.size() % size == 0) return copy(elements.get(), offset / size, into);

    std::vector<std::byte> whole((skipped + into.size() + size - 1) / size * size);
    copy(elements.get(), offset / size, whole);
    std::memcpy(into.data(), &whole[skipped], into.size());
  }

 private:
  void copy(const std::byte* elements, std::uint64_t first, std::span<std::byte> into) const {
    const auto gather_sized = [&](auto size) { gather(elements, held_axes_, size, first, into); };
    if (view_.element_size == 2) return gather_sized(std::integral_constant<std::uint64_t, 2>());
    if (view_.element_size == 4) return gather_sized(std::integral_constant<std::uint64_t, 4>());
    gather_sized(view_.element_size);
  }

  [[nodiscard]] std::shared_ptr<const std::byte[]> hold(std::uint64_t read_bytes) const {
    const std::scoped_lock lock(held_->mutex);
    if (held_->owner != this) {
      release();
      held_->elements = load();
      held_->owner = this;
      held_->unread_bytes = size_bytes_;
    }
    std::shared_ptr<const std::byte[]> elements = held_->elements;
    held_->unread_bytes -= std::min(read_bytes, held_->unread_bytes);
    if (held_->unread_bytes == 0) release();
    return elements;
  }

  void release() const {
    held_->owner = nullptr;
    held_->elements.reset();
  }

  [[nodiscard]] std::unique_ptr<std::byte[]> load() const {
    const std::uint64_t size = view_.element_size;
    auto elements = std::make_unique_for_overwrite<std::byte[]>(held_elements_ * size);
    const std::span<std::byte> all(elements.get(), held_elements_ * size);
    const std::uint64_t columns = file_axes_.back().extent;
    for (std::uint64_t first = 0; first < held_elements_; first += columns) {
      load_row(view_.offset_bytes + (position_of(first, file_axes_) * size),
               all.subspan(first * size, columns * size));
    }
    if (view_.byte_order == std::endian::big) {
      for (std::uint64_t at = 0; at < all.size(); at += size) std::ranges::reverse(all.subspan(at, size));
    }
    return elements;
  }

  void load_row(std::uint64_t offset, std::span<std::byte> into) const {
    const auto [columns, stride] = file_axes_.back();
    if (stride == 1) return view_.source->read(offset, into);
    const std::uint64_t size = view_.element_size;
    const std::uint64_t step_bytes = stride * size;
    std::vector<std::byte> window;
    for (std::uint64_t first = 0; first < columns;) {
      const std::uint64_t count = std::min(columns - first, 1 + (window_bytes / step_bytes));
      window.resize(((count - 1) * step_bytes) + size);
      view_.source->read(offset + (first * step_bytes), window);
      gather(window.data(), {{count, stride}}, size, 0, into.subspan(first * size, count * size));
      first += count;
    }
  }

  StridedView view_;
  std::uint64_t size_bytes_;
  std::shared_ptr<StridedSources::HeldView> held_;
  std::vector<Axis> file_axes_;  // From the widest stride to the narrowest, without those that only repeat.
  std::vector<Axis> held_axes_;  // In the tensor's order, over the copy in memory.
  std::uint64_t held_elements_ = 1;
};

}  // namespace

std::uint64_t spanned_elements(const std::vector<Axis>& axes) {
  if (is_empty(axes)) return 0;
  std::uint64_t span = 1;
  for (const Axis& axis : axes) {
    std::uint64_t reach = 0;
    if (__builtin_mul_overflow(axis.extent - 1, axis.stride, &reach) ||
        __builtin_add_overflow(span, reach, &span)) {
      throw DamagedWeights("a tensor has impossible strides");
    }
  }
  return span;
}

bool is_plain(const StridedView& view) {
  if (is_empty(view.axes)) return true;
  const std::vector<Axis> merged = merge_axes(view.axes);
  return view.byte_order == std::endian::little && merged.size() == 1 && merged[0].stride == 1;
}

StridedSources::StridedSources() : held_(std::make_shared<HeldView>()) {}

std::shared_ptr<const ByteSource> StridedSources::open(StridedView view) const {
  return std::make_shared<StridedSource>(std::move(view), held_);
}

}  // namespace otherwords

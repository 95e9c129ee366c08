#include "engine/weights/strided_source.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>
#include <random>
#include <thread>

namespace otherwords {
namespace {

using Elements = std::vector<std::uint32_t>;

// Each element is its own position.
class CountingSource final : public ByteSource {
 public:
  CountingSource() : elements_(200'000) { std::iota(elements_.begin(), elements_.end(), 0); }

  [[nodiscard]] std::uint64_t size_bytes() const override { return elements_.size() * 4; }

  void read(std::uint64_t offset, std::span<std::byte> into) const override {
    ASSERT_LE(offset + into.size(), size_bytes());
    std::memcpy(into.data(), &std::as_bytes(std::span(elements_))[offset], into.size());
    ++reads;
    read_bytes += into.size();
  }

  mutable std::atomic<int> reads = 0;
  mutable std::atomic<std::uint64_t> read_bytes = 0;

 private:
  Elements elements_;
};

Elements positions(std::uint32_t first, const std::vector<Axis>& axes) {
  Elements all{first};
  for (const Axis& axis : axes) {
    Elements longer;
    for (const std::uint32_t start : all) {
      for (std::uint64_t i = 0; i < axis.extent; ++i) longer.push_back(start + (i * axis.stride));
    }
    all = longer;
  }
  return all;
}

Elements read(const ByteSource& source, std::size_t first, std::size_t count) {
  Elements elements(count);
  source.read(first * 4, std::as_writable_bytes(std::span(elements)));
  return elements;
}

class Strided : public testing::Test {
 protected:
  [[nodiscard]] std::shared_ptr<const ByteSource> open(std::uint64_t first, std::vector<Axis> axes) const {
    return sources.open({file, first * 4, 4, std::move(axes)});
  }

  std::shared_ptr<CountingSource> file = std::make_shared<CountingSource>();
  StridedSources sources;
};

TEST_F(Strided, GivesAnyBytesOfSlicedPermutedAndRepeatedViews) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Axis> axes;
    std::uint64_t stride = 1 + (random() % 2);
    for (const int longest : {40, 40, 4}) {
      const std::uint64_t extent = 1 + (random() % longest);
      axes.push_back({extent, random() % 6 == 0 ? 0 : stride});
      stride *= extent + (random() % 2);
    }
    std::ranges::shuffle(axes, random);
    const Elements expected = positions(5, axes);
    const auto source = open(5, axes);
    ASSERT_EQ(read(*source, 0, expected.size()), expected) << trial;

    const std::size_t offset = random() % source->size_bytes();
    std::vector<std::byte> part(random() % (source->size_bytes() - offset));
    source->read(offset, part);
    ASSERT_TRUE(std::ranges::equal(part, std::as_bytes(std::span(expected)).subspan(offset, part.size())));
  }
}

TEST_F(Strided, ReadsALongSparseViewInWindows) {
  EXPECT_EQ(read(*open(1, {{60'000, 3}}), 0, 60'000), positions(1, {{60'000, 3}}));
  file->read_bytes = 0;
  EXPECT_THAT(read(*open(0, {{3, 90'000}}), 0, 3), testing::ElementsAre(0, 90'000, 180'000));
  EXPECT_EQ(file->read_bytes, 12);
}

TEST_F(Strided, ReadsATransposedMatrixOnceForAllThreads) {
  const std::vector<Axis> axes{{256, 1}, {100, 256}};
  const auto source = open(0, axes);
  Elements elements(256 * 100);
  std::atomic<int> next_block = 0;
  const auto read_blocks = [&] {
    for (int block = next_block++; block < 8; block = next_block++)
      std::ranges::copy(read(*source, block * 3200, 3200), &elements[block * 3200]);
  };
  {
    const std::jthread first(read_blocks);
    const std::jthread second(read_blocks);
  }
  EXPECT_EQ(elements, positions(0, axes));
  EXPECT_EQ(file->reads, 1);
}

TEST_F(Strided, HoldsOneViewAndOnlyUntilItIsRead) {
  const auto first = open(0, {{2, 1}, {2, 2}});
  const auto second = open(4, {{2, 1}, {2, 2}});
  EXPECT_THAT(read(*first, 0, 2), testing::ElementsAre(0, 2));
  EXPECT_THAT(read(*second, 0, 2), testing::ElementsAre(4, 6));
  EXPECT_THAT(read(*first, 0, 4), testing::ElementsAre(0, 2, 1, 3));
  EXPECT_EQ(file->reads, 3);
  EXPECT_THAT(read(*first, 3, 1), testing::ElementsAre(3));
  EXPECT_EQ(file->reads, 4);
  EXPECT_THROW(read(*first, 3, 2), DamagedWeights);
}

}  // namespace
}  // namespace otherwords

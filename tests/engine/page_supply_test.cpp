#include "engine/kernels/page_supply.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/kernels/page_buffer.h"
#include "engine/kernels/parallel.h"

namespace otherwords {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t supplied_bytes = (24 * huge_page_bytes) + 100;

std::shared_ptr<PageBuffer> supplied_by(PageSupply& supply) {
  auto buffer = std::make_shared<PageBuffer>(supplied_bytes);
  supply.populate({buffer->as<char>(), supplied_bytes}, buffer);
  return buffer;
}

TEST(PageSupply, PutsOffHugePagesOnlyOnceTheyStall) {
  set_thread_count(1);
  PageSupply patient({.for_huge_page = 1h, .before_merging = 1h});
  supplied_by(patient);
  EXPECT_EQ(patient.unmerged_pages(), 0);

  PageSupply impatient({.for_huge_page = 0us, .before_merging = 1h});
  supplied_by(impatient);
  EXPECT_EQ(impatient.unmerged_pages(), 20);
  supplied_by(impatient);
  EXPECT_EQ(impatient.unmerged_pages(), 44);
}

TEST(PageSupply, MergesWhatIsBeingWrittenAndPassesOverWhatIsGone) {
  PageSupply supply({.for_huge_page = 0us, .before_merging = 1ms});
  supplied_by(supply);
  const std::shared_ptr<PageBuffer> kept = supplied_by(supply);
  const std::span<char> memory(kept->as<char>(), supplied_bytes);
  std::ranges::fill(memory, 7);
  for (int wait = 0; wait < 6000 && supply.unmerged_pages() > 0; ++wait) std::this_thread::sleep_for(10ms);
  EXPECT_EQ(supply.unmerged_pages(), 0);
  EXPECT_EQ(std::ranges::count(memory, 7), supplied_bytes);
}

}  // namespace
}  // namespace otherwords

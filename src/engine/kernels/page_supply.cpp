#include "engine/kernels/page_supply.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "core/platform.h"
#include "engine/kernels/parallel.h"

namespace otherwords {

bool PageSupply::huge_pages_stall() const {
  constexpr int fewest_stalls = 4;  // One may be only the scheduler's doing.
  // Small pages are quicker only while scraps of free memory last.
  constexpr std::size_t most_unmerged = 512;
  const std::scoped_lock lock(mutex_);
  return stalls_in_a_row_ >= fewest_stalls && unmerged_.size() < most_unmerged;
}

void PageSupply::populate_huge_page(std::span<char> page) {
  const auto start = std::chrono::steady_clock::now();
  populate_pages(page.data(), page.size());
  const bool stalled = std::chrono::steady_clock::now() - start >= patience_.for_huge_page;
  const std::scoped_lock lock(mutex_);
  stalls_in_a_row_ = stalled ? stalls_in_a_row_ + 1 : 0;
}

void PageSupply::populate(std::span<char> memory, const std::weak_ptr<void>& owner) {
  const int pages = static_cast<int>(memory.size() / huge_page_bytes);
  const auto page_at = [&](int index) { return memory.subspan(index * huge_page_bytes, huge_page_bytes); };
  const std::span<char> whole = memory.first(pages * huge_page_bytes);
  std::vector<char> is_put_off(pages);
  parallel_for(pages + 1, [&](int index) {
    if (index == pages) {
      populate_pages(memory.data() + whole.size(), memory.size() - whole.size());
    } else if (huge_pages_stall()) {
      is_put_off[index] = 1;
    } else {
      populate_huge_page(page_at(index));
    }
  });
  if (std::ranges::count(is_put_off, 1) == 0) return;

  // For all at once, since changing the advice makes every thread wait.
  prefer_small_pages(whole.data(), whole.size());
  parallel_for(pages, [&](int index) {
    if (is_put_off[index] != 0) populate_pages(page_at(index).data(), huge_page_bytes);
  });
  prefer_huge_pages(whole.data(), whole.size());

  const std::scoped_lock lock(mutex_);
  for (int index = 0; index < pages; ++index)
    if (is_put_off[index] != 0) unmerged_.push_back({page_at(index).data(), owner});
  merging_due_ = std::chrono::steady_clock::now() + patience_.before_merging;
  if (!merger_.joinable()) merger_ = std::jthread(std::bind_front(&PageSupply::merge_when_due, this));
  wake_.notify_one();
}

std::size_t PageSupply::unmerged_pages() const {
  const std::scoped_lock lock(mutex_);
  return unmerged_.size();
}

void PageSupply::merge_when_due(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [&] { return !unmerged_.empty(); }) && !stop.stop_requested()) {
    if (const auto due = merging_due_; std::chrono::steady_clock::now() < due) {
      wake_.wait_until(lock, stop, due, [] { return false; });
      continue;
    }
    const UnmergedPage page = unmerged_.front();
    lock.unlock();
    if (const std::shared_ptr<void> alive = page.owner.lock())
      merge_into_huge_pages(page.start, huge_page_bytes);
    lock.lock();
    unmerged_.pop_front();
    stalls_in_a_row_ = 0;  // The next model may fare better.
  }
}

}  // namespace otherwords

// Huge pages make products up to 7% faster, and usually come sooner than small ones. But if the system must
// first compact its memory, or ask a virtual machine's host for it, they can double the time of starting.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <thread>

namespace otherwords {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

// Takes small pages while huge ones stall, and merges them once a first result has had its time.
class PageSupply {
 public:
  struct Patience {
    std::chrono::microseconds for_huge_page{1000};  // Clearing one takes a tenth of this.
    std::chrono::milliseconds before_merging{2000};
  };

  explicit PageSupply(Patience patience) : patience_(patience) {}

  // Takes all of `memory` now, on every thread. It starts on a huge page, and lasts as long as `owner`.
  void populate(std::span<char> memory, const std::weak_ptr<void>& owner);

  [[nodiscard]] std::size_t unmerged_pages() const;

 private:
  struct UnmergedPage {
    char* start;
    std::weak_ptr<void> owner;
  };

  [[nodiscard]] bool huge_pages_stall() const;
  void populate_huge_page(std::span<char> page);
  void merge_when_due(const std::stop_token& stop);

  Patience patience_;
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  int stalls_in_a_row_ = 0;
  std::deque<UnmergedPage> unmerged_;
  std::chrono::steady_clock::time_point merging_due_;
  std::jthread merger_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace otherwords

#include "engine/kernels/page_buffer.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "core/platform.h"
#include "engine/kernels/parallel.h"

namespace otherwords {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

}  // namespace

PageBuffer::PageBuffer(std::size_t size_bytes) : size_bytes_(size_bytes) {
  const std::size_t alignment = size_bytes >= huge_page_bytes ? huge_page_bytes : 1;
  std::size_t space = size_bytes + alignment;
  start_ = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {start_, Unmap{space}};
  std::align(alignment, size_bytes, start_, space);
  // Only whole huge pages, so that the tail does not take up to 2 MB that nothing uses.
  prefer_huge_pages(start_, size_bytes / huge_page_bytes * huge_page_bytes);
}

void PageBuffer::populate() const {
  parallel_for(static_cast<int>((size_bytes_ + huge_page_bytes - 1) / huge_page_bytes), [&](int page) {
    const std::size_t offset = page * huge_page_bytes;
    populate_pages(as<char>() + offset, std::min(huge_page_bytes, size_bytes_ - offset));
  });
}

void PageBuffer::Unmap::operator()(void* mapping) const { munmap(mapping, size_bytes); }

}  // namespace otherwords

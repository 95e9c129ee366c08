#include "engine/kernels/page_buffer.h"

#include <sys/mman.h>

#include <new>

#include "core/platform.h"
#include "engine/kernels/page_supply.h"

namespace otherwords {

PageBuffer::PageBuffer(std::size_t size_bytes) : size_bytes_(size_bytes) {
  const std::size_t alignment = size_bytes >= huge_page_bytes ? huge_page_bytes : 1;
  std::size_t space = size_bytes + alignment;
  start_ = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {start_, [space](void* mapping) { munmap(mapping, space); }};
  std::align(alignment, size_bytes, start_, space);
  // Only whole huge pages, so that the tail does not take up to 2 MB that nothing uses.
  prefer_huge_pages(start_, size_bytes / huge_page_bytes * huge_page_bytes);
}

void PageBuffer::populate() const {
  static PageSupply supply({});
  supply.populate({as<char>(), size_bytes_}, mapping_);
}

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <memory>

namespace otherwords {

// Zeroed memory straight from the system, in huge pages where it is large enough. It costs nothing until
// it is written, and goes back to the system as soon as it is destroyed.
class PageBuffer {
 public:
  PageBuffer() = default;
  explicit PageBuffer(std::size_t size_bytes);
  PageBuffer(PageBuffer&&) = default;
  PageBuffer& operator=(PageBuffer&&) = default;
  PageBuffer(const PageBuffer&) = delete;
  PageBuffer& operator=(const PageBuffer&) = delete;
  ~PageBuffer() = default;

  template <typename T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

  // Takes all of its memory now, on every thread. Threads that first write to one huge page would each clear
  // one.
  void populate() const;

 private:
  std::shared_ptr<void> mapping_;
  void* start_ = nullptr;
  std::size_t size_bytes_ = 0;
};

}  // namespace otherwords

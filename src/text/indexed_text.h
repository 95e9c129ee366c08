#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace otherwords {

// Converts between bytes and code points in valid UTF-8, which must outlive it.
class IndexedText {
 public:
  explicit IndexedText(std::string_view text) : text_(text), offsets_{0} {
    offsets_.reserve(text.size() + 1);
    for (const unsigned char byte : text)
      offsets_.push_back(offsets_.back() + ((byte & 0xC0U) == 0x80U ? 0 : 1));
  }

  [[nodiscard]] int size() const { return offsets_.back(); }

  // A place before or after the text counts as its start or its end.
  [[nodiscard]] int offset_at(std::ptrdiff_t byte) const {
    return offsets_[std::clamp<std::ptrdiff_t>(byte, 0, std::ssize(text_))];
  }
  [[nodiscard]] std::size_t byte_at(int offset) const {
    return std::ranges::upper_bound(offsets_, offset) - offsets_.begin() - 1;
  }
  [[nodiscard]] std::string_view slice(int start, int end) const {
    return text_.substr(byte_at(start), byte_at(end) - byte_at(start));
  }

 private:
  std::string_view text_;
  std::vector<int> offsets_;  // The code points that begin before each byte.
};

}  // namespace otherwords

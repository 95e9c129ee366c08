#include "core/utf8.h"

#include <fmt/format.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <cstdint>

#include "core/error.h"

namespace otherwords {
namespace {

// False for bytes that are no character.
bool skip_character(std::string_view text, std::size_t& offset) {
  UChar32 character = 0;
  U8_NEXT(text, offset, text.size(), character);
  return character >= 0;
}

}  // namespace

std::optional<std::size_t> find_invalid_utf8(std::string_view bytes) {
  for (std::size_t next = 0; next < bytes.size();) {
    if (static_cast<unsigned char>(bytes[next]) < 0x80) {
      ++next;
    } else if (const std::size_t start = next; !skip_character(bytes, next)) {
      return start;
    }
  }
  return std::nullopt;
}

void require_utf8(std::string_view bytes, std::string_view subject) {
  if (const auto offset = find_invalid_utf8(bytes)) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} is not valid UTF-8 (byte {} is 0x{:02X}); save or convert it as UTF-8.",
                            subject, *offset + 1, static_cast<unsigned char>(bytes[*offset])));
  }
}

std::string decode_lossily(std::string_view bytes) {
  std::string text;
  return icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
}

std::size_t unfinished_tail_bytes(std::string_view bytes) {
  auto size = static_cast<std::int64_t>(bytes.size());
  U8_TRUNCATE_IF_INCOMPLETE(reinterpret_cast<const std::uint8_t*>(bytes.data()), 0, size);
  return bytes.size() - size;
}

std::string shortened(std::string_view text, std::size_t most) {
  std::size_t end = 0;
  for (std::size_t count = 0; count < most && end < text.size(); ++count) skip_character(text, end);
  return end == text.size() ? std::string(text) : std::string(text.substr(0, end)) + "…";
}

}  // namespace otherwords

#include "request/document_memory.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/error.h"
#include "engine/machine.h"
#include "request/limits.h"

namespace otherwords {
namespace {

constexpr std::uint64_t file_bytes_per_token = 100;
constexpr std::uint64_t memory_per_file_byte = 10;  // While the file is read.

}  // namespace

void require_document_memory(std::uint64_t recorded_tokens, std::string_view remedy) {
  const std::uint64_t needed = recorded_tokens * file_bytes_per_token * memory_per_file_byte;
  if (const std::uint64_t available = available_memory_bytes(); needed > available) {
    throw Error(ErrorCode::too_large,
                fmt::format("The result could need {} of memory and only {} is available; {}.",
                            describe_bytes(needed), describe_bytes(available), remedy));
  }
}

std::size_t largest_document_bytes() {
  return std::max<std::size_t>(limits::document_bytes, available_memory_bytes() / memory_per_file_byte);
}

}  // namespace otherwords

#include "engine/weights/state_dict.h"
#include "fuzz/read_everything.h"
#include "support/memory_source.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace otherwords;
  // The storage ends where its source does, so that reading past it throws.
  constexpr std::uint64_t offset_bytes = 3;
  constexpr std::uint64_t size_bytes = 256;
  static const auto source = std::make_shared<MemorySource>(std::string(offset_bytes + size_bytes, 'w'));
  const auto find = [](const std::string& key) -> std::optional<Storage> {
    if (key.size() > 2) return std::nullopt;
    return Storage{source, offset_bytes, size_bytes};
  };
  const std::endian byte_order = size % 4 == 0 ? std::endian::big : std::endian::little;
  read_everything([&] { return read_state_dict({data, size}, {find, byte_order}); });
  return 0;
}

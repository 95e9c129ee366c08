#include "core/byte_sizes.h"

#include <fmt/format.h>

namespace otherwords {

std::string describe_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 999.5e6) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 999.5e3) return fmt::format("{:.0f} MB", size / 1e6);
  if (size >= 1e3) return fmt::format("{:.0f} kB", size / 1e3);
  return fmt::format("{} bytes", bytes);
}

}  // namespace otherwords

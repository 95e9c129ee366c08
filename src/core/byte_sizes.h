#pragma once

#include <cstdint>
#include <string>

namespace otherwords {

// Such as "548 MB", in decimal units as the Hub shows them.
[[nodiscard]] std::string describe_bytes(std::uint64_t bytes);

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace otherwords {

// Both respect a container's limits.
[[nodiscard]] int usable_processors();
[[nodiscard]] std::uint64_t available_memory_bytes();

// What this process holds now.
[[nodiscard]] std::uint64_t resident_memory_bytes();

[[nodiscard]] std::filesystem::path program_path();

// Such as "548 MB", in decimal units as the Hub shows them.
[[nodiscard]] std::string describe_bytes(std::uint64_t bytes);

}  // namespace otherwords

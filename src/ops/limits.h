#pragma once

#include <cstddef>

// Past these, a request is refused at once.
namespace otherwords::limits {

inline constexpr int beams = 64;
inline constexpr int new_tokens = 4096;
inline constexpr std::size_t conditions = 64;
inline constexpr std::size_t table_rows = 100'000;
inline constexpr std::size_t text_bytes = 10'000'000;
inline constexpr std::size_t waiting_jobs = 32;

}  // namespace otherwords::limits

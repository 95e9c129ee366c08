#pragma once

#include <cstddef>

// Past these, a request is refused at once.
namespace otherwords::limits {

inline constexpr int beams = 64;
inline constexpr int new_tokens = 4096;
inline constexpr std::size_t edits = 1000;
inline constexpr std::size_t answers = 10'000;
inline constexpr int samples = 10'000;
inline constexpr double largest_seed = 0x1p53 - 1;
inline constexpr std::size_t graph_outputs = 10'000;
inline constexpr std::size_t long_graph_bytes = 90'000;  // Of long outputs, beside their outline.
inline constexpr int passage_graph_sentences = 30;
inline constexpr std::size_t outline_bytes = 6'000'000;
// Statistics of more text than the first are those of a sample the size of the second.
inline constexpr std::size_t described_bytes = 32'000'000;
inline constexpr std::size_t described_sample_bytes = 10'000'000;
inline constexpr std::size_t imported_outputs = 100'000;
inline constexpr std::size_t import_bytes = 200'000'000;
inline constexpr std::size_t document_bytes = 300'000'000;  // More, where there is memory for it.
inline constexpr std::size_t conditions = 64;               // That are drawn side by side.
inline constexpr std::size_t study_conditions = 1'000'000;
inline constexpr int study_samples = 1'000'000;
inline constexpr std::size_t table_rows = 100'000;
inline constexpr std::size_t table_bytes = 100'000'000;
inline constexpr std::size_t text_bytes = 10'000'000;
inline constexpr std::size_t waiting_jobs = 32;

}  // namespace otherwords::limits

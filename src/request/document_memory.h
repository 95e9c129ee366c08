#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// The two limits on a document's size go together, so that whatever is written can be opened.
namespace otherwords {

// Refuses a result that records more tokens, alternatives included, than could be opened again.
void require_document_memory(std::uint64_t recorded_tokens, std::string_view remedy);

// The largest file that there is memory to open.
[[nodiscard]] std::size_t largest_document_bytes();

}  // namespace otherwords

#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "request/document.h"
#include "text/segments.h"

namespace otherwords {

[[nodiscard]] std::vector<int> leaves_of(const Tree& tree);

// From the root's child to the node.
[[nodiscard]] std::vector<int> path_to(const Tree& tree, int node);

// What the tokens up to a node add to the prompt.
[[nodiscard]] std::string text_up_to(const Tree& tree, int node);

// Gets some text of a branch, and where in it the prompt ends.
using SpanFinder = std::function<std::vector<ByteRange>(std::string_view text, std::size_t from)>;

// What `find` finds in the text of any branch, each once, in order of its last node. So a word counts if some
// branch ends it there, or ends with it.
[[nodiscard]] std::vector<NodeSpan> find_in_branches(const TreeCondition& condition, const SpanFinder& find);

}  // namespace otherwords

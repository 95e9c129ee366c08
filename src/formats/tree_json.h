#pragma once

#include <optional>
#include <string_view>

#include "request/document.h"
#include "record/json.h"

namespace otherwords {

[[nodiscard]] std::string_view status_name(NodeStatus status);

// These write `TreeNode`, `TreeNodeChange` and `TreeCondition` of schemas.json.
[[nodiscard]] Json node_json(const Tree& tree, int id);
[[nodiscard]] Json node_change_json(const Tree& tree, int id);
void append_condition(std::string& text, const TreeCondition& condition);

}  // namespace otherwords

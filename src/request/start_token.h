#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model_plan.h"

// What goes before a text that no chat template frames.
namespace otherwords {

// The token that begins a document, which is never the marker of a chat turn. None if the model shows none,
// as on a server that adds its own to a text.
[[nodiscard]] std::optional<TokenId> start_token(const ModelPlan& model);

// Whether a text whose special tokens are read as such opens with a chat turn's marker.
[[nodiscard]] bool opens_a_chat(std::string_view text, const ModelPlan& model);

// For a value of `start`.
[[nodiscard]] std::vector<TokenId> start_ids(const std::string& start, const ModelPlan& model);

// The same, for a text whose special tokens are read as such, and which may so have a start of its own.
[[nodiscard]] std::vector<TokenId> start_ids_before(std::string_view text, const std::string& start,
                                                    const ModelPlan& model);

}  // namespace otherwords

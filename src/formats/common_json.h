#pragma once

#include <optional>
#include <span>

#include "core/document.h"
#include "core/token.h"
#include "formats/json.h"

// The parts that every kind of document has.
namespace otherwords {

[[nodiscard]] Json token_json(const Token& token);
[[nodiscard]] Json scored_tokens_json(std::span<const ScoredToken> tokens);
[[nodiscard]] Json model_json(const ModelReference& model);
[[nodiscard]] Json condition_json(const Condition& condition);

template <typename Value, typename Result = Json>
[[nodiscard]] Result or_null(const std::optional<Value>& value) {
  return value ? Result(*value) : Result();
}

}  // namespace otherwords

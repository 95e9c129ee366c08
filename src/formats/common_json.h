#pragma once

#include <optional>
#include <span>

#include "request/document.h"
#include "core/token.h"
#include "record/json.h"

// The parts that every kind of document has.
namespace otherwords {

// Nothing for a stand-in.
[[nodiscard]] std::optional<TokenId> public_id(TokenId id);
// Null if any is a stand-in.
[[nodiscard]] Json ids_json(std::span<const TokenId> ids);
[[nodiscard]] Json token_json(const Token& token);
[[nodiscard]] Json scored_tokens_json(std::span<const ScoredToken> tokens);
[[nodiscard]] Json model_json(const ModelReference& model);
[[nodiscard]] Json condition_json(const Condition& condition);

template <typename Value, typename Result = Json>
[[nodiscard]] Result or_null(const std::optional<Value>& value) {
  return value ? Result(*value) : Result();
}

}  // namespace otherwords

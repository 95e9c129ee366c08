#include "engine/checks.h"

#include <fmt/format.h>

#include <cmath>

namespace otherwords {

void check_readable(std::span<const TokenId> ids, const ModelInfo& model) {
  if (ids.empty() || std::ssize(ids) > model.context_tokens) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} reads from 1 to {} tokens, not {}; change the text's length.",
                            model.reference.id, model.context_tokens, ids.size()));
  }
  for (const TokenId id : ids) {
    if (id >= 0 && id < model.vocabulary_size) continue;
    throw Error(ErrorCode::bad_request,
                fmt::format("The weights of {} have no token {}; use ids from 0 to {}.", model.reference.id,
                            id, model.vocabulary_size - 1));
  }
}

double checked_result(double value, const std::string& model) {
  if (std::isfinite(value)) return value;
  throw Error(
      ErrorCode::damaged_file,
      fmt::format("{} computes values that are not numbers, so its weights are damaged; use another copy.",
                  model));
}

}  // namespace otherwords

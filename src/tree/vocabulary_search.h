#pragma once

#include <span>

#include "request/field.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

[[nodiscard]] std::span<const Field> vocabulary_fields();

// The `VocabularyReply` of schemas.json: the likeliest next tokens that have the request's `search` in them.
[[nodiscard]] Json search_vocabulary(const Request& request, RunContext& context);

}  // namespace otherwords

#pragma once

#include <span>
#include <string>

#include "core/language_model.h"

namespace otherwords {

// Refuses a text that is empty, is longer than the context, or has an id that the model lacks.
void check_readable(std::span<const TokenId> ids, const ModelInfo& model);

// Returns `value` if it is finite.
double checked_result(double value, const std::string& model);

}  // namespace otherwords

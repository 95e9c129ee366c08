#pragma once

#include <string>

#include "core/document.h"

namespace otherwords {

void append_condition(std::string& text, const AnswerCondition& condition);

}  // namespace otherwords

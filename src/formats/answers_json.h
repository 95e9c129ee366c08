#pragma once

#include <string>

#include "request/document.h"

namespace otherwords {

void append_condition(std::string& text, const AnswerCondition& condition);

}  // namespace otherwords

#pragma once

#include <optional>
#include <string_view>

#include "score/document.h"

// The three ways in which stimuli have regions: as rows, between marks, and as a column of critical words.
namespace otherwords {

// Adds a region at the text's end, without the white space around it, and with a space where a writer would
// put one.
Region& append_region(ScoreCondition& condition, std::string_view text);

// Takes the marks out of the text. An empty mark does nothing.
void part_at_marks(ScoreCondition& condition, std::string_view mark);

// Nothing unless the cell's words are whole words of the text, and occur once.
[[nodiscard]] std::optional<WordScore> find_region(const std::string& text, std::string_view cell);

// From "4" or "4-6", which count what lies between spaces from 1. Nothing if the text has no such words.
[[nodiscard]] std::optional<WordScore> region_at(const std::string& text, std::string_view cell);

}  // namespace otherwords

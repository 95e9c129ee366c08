#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "samples/import/file_outputs.h"

// From outputs to conditions. Unless the user chooses, these are the settings that differ, and the prompts if
// they are few.
namespace otherwords {

// Their number, if the prompts are too many to be conditions, and so are items within each.
[[nodiscard]] std::optional<int> count_items(std::span<const FileOutputs> files);

// The conditions have no labels yet. Takes the file's outputs, and adds what it went by to the file's
// summary.
[[nodiscard]] std::vector<SampleCondition> group_outputs(FileOutputs& file, bool parts_prompts,
                                                         std::vector<std::string>& notes);

}  // namespace otherwords

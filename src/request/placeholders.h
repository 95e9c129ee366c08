#pragma once

#include <span>
#include <string>
#include <vector>

#include "request/document.h"
#include "request/field.h"

namespace otherwords {

struct FilledPrompt {
  std::string text;
  PlaceholderValues values;
  std::string pattern;
};

// Each prompt with every combination of the values for the placeholders that it has, the last name
// changing fastest. The values of a row go together. A value is never searched for placeholders itself.
// A placeholder in `beside`, such as in a candidate, counts as one of every prompt.
[[nodiscard]] std::vector<FilledPrompt> fill_placeholders(std::span<const std::string> prompts,
                                                          std::span<const Placeholder> placeholders,
                                                          std::span<const PlaceholderValues> rows = {},
                                                          std::string_view beside = {});

[[nodiscard]] std::string with_values(std::string_view prompt, const PlaceholderValues& values);

// Names such as PH in `<PH>` that look like placeholders but have no values.
[[nodiscard]] std::vector<std::string> unfilled_names(const std::string& prompt,
                                                      std::span<const Placeholder> placeholders);

// Refuses more conditions than can be compared.
void check_condition_count(std::size_t count);

}  // namespace otherwords

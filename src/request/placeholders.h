#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "request/limits.h"
#include "tables/table.h"

namespace otherwords {

struct FilledPrompt {
  std::string text;
  PlaceholderValues values;
  std::string pattern;
  const TableRow* row = nullptr;
};

struct Filling {
  std::span<const Placeholder> placeholders;
  const Table* table = nullptr;  // The values of a row go together.
  std::string_view beside;       // A placeholder here, such as in a candidate, counts as one of every prompt.
  std::size_t most = limits::conditions;
};

// Each prompt with every combination of the values for the placeholders that it has, the last name
// changing fastest. A value is never searched for placeholders itself.
[[nodiscard]] std::vector<FilledPrompt> fill_placeholders(std::span<const std::string> prompts,
                                                          const Filling& filling);

[[nodiscard]] std::string with_values(std::string_view prompt, const PlaceholderValues& values);

// A column also fills the placeholder that has its name in capitals.
[[nodiscard]] std::string in_capitals(std::string column);
[[nodiscard]] bool names_column(std::string_view text, const std::string& column);
// The cells under both names.
[[nodiscard]] PlaceholderValues values_of_cells(const NamedTexts& cells);

// Those of its values that are not cells of its row.
[[nodiscard]] PlaceholderValues values_beside_row(const Condition& condition);

// What stands between angle brackets in the text.
[[nodiscard]] std::vector<std::string> bracketed_names(std::string_view text);

// The first few names such as PH in `<PH>` that look like placeholders but have no values.
[[nodiscard]] std::vector<std::string> unfilled_names(const std::string& prompt,
                                                      const PlaceholderValues& values);

void check_condition_count(std::size_t count, std::size_t most);

}  // namespace otherwords

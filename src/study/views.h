#pragma once

#include <functional>
#include <span>
#include <string>

#include "record/csv.h"
#include "study/study.h"
#include "terminal/terminal.h"

// A document's studies as tables and in the terminal. There is at least one.
namespace otherwords {

[[nodiscard]] CsvTable cell_table(std::span<const Study> studies);

// Differences, interactions and correlations.
[[nodiscard]] CsvTable effect_table(std::span<const Study> studies);

// The user's own cells of the row that a value comes from.
using CellsOfMember = std::function<NamedTexts(const Member&)>;

// A row for each item, with the levels that are compared side by side.
[[nodiscard]] CsvTable item_table(std::span<const Study> studies, const CellsOfMember& cells_of);

struct LatexParts {
  bool cells = true;
  bool effects = true;
};

// Tables for the booktabs package, to be read with \input.
[[nodiscard]] std::string latex_tables(std::span<const Study> studies, LatexParts parts);

[[nodiscard]] std::string draw_studies(std::span<const Study> studies, const Terminal& terminal);

}  // namespace otherwords

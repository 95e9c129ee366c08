#include "study/rows.h"

#include <algorithm>

#include "core/utf8.h"
#include "tables/table_cells.h"

namespace otherwords {

void StudyRows::Column::fill_to(std::size_t rows, std::string_view value) {
  if (codes.size() >= rows) return;
  auto known = code_of.find(value);
  if (known == code_of.end()) {
    const auto code = static_cast<int>(values.size());
    known = code_of.emplace(values.emplace_back(value), code).first;
  }
  codes.resize(rows, known->second);
}

void StudyRows::begin_row(std::string_view text, std::string label) {
  constexpr std::size_t longest_characters = 120;
  texts_.push_back(shortened(text, longest_characters));
  labels_.push_back(std::move(label));
}

void StudyRows::set(std::string_view name, std::string_view value, ColumnKind kind) {
  auto column = std::ranges::find_if(
      columns_, [&](const Column& each) { return each.kind == kind && each.name == name; });
  Column& own = column != columns_.end() ? *column : columns_.emplace_back(std::string(name), kind);
  own.fill_to(size() - 1, "");
  // A stray space in a cell must not part a condition in two.
  own.fill_to(size(), kind <= ColumnKind::region ? cells::trimmed(value) : value);
}

const std::deque<StudyRows::Column>& StudyRows::finish() {
  for (Column& column : columns_) {
    column.fill_to(size(), "");
    const auto has_its_name = [&](const Column& other) {
      return !other.is_ours() && cells::folded(other.name) == column.name;
    };
    while (column.is_ours() && column.kind != ColumnKind::item && std::ranges::any_of(columns_, has_its_name))
      column.name.insert(0, "otherwords_");
  }
  return columns_;
}

}  // namespace otherwords

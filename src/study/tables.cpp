#include "study/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace otherwords {
namespace {

struct NoFields {
  static void visit_fields(FieldVisitor& /*field*/) {}
};

void add_name(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

// These columns, after one for each factor.
CsvTable with_factors(std::span<const Study> studies, std::initializer_list<std::string_view> names) {
  std::vector<std::string> factors;
  for (const Study& study : studies) {
    for (const Factor& factor : study.factors) add_name(factors, factor.name);
  }
  CsvTable csv(names, NoFields());
  csv.lead_with(factors);
  return csv;
}

CsvTable& set_measure(CsvTable& csv, const Study& study) {
  return csv.set("measure", study.measure.name)
      .set("title", study.measure.title)
      .set("unit", study.measure.unit);
}

// Those that all the cells have, and then the others of each.
std::vector<NamedTexts> part_levels(std::span<const Cell> cells, std::span<const int> indices) {
  std::vector<NamedTexts> parts(indices.size() + 1);
  for (const auto& level : cells[indices.front()].levels) {
    if (std::ranges::all_of(indices, [&](int i) { return std::ranges::count(cells[i].levels, level) > 0; }))
      parts.front().push_back(level);
  }
  for (std::size_t i = 0; i < indices.size(); ++i)
    std::ranges::copy_if(cells[indices[i]].levels, std::back_inserter(parts[i + 1]),
                         [&](const auto& level) { return std::ranges::count(parts.front(), level) == 0; });
  return parts;
}

void add_differences(CsvTable& csv, const Study& study, const CellsAndEffects& table, std::string_view kind) {
  for (const Effect& each : table.effects) {
    const std::vector<NamedTexts> levels = part_levels(table.cells, std::array{each.a, each.b});
    if (!levels[1].empty() && !levels[2].empty())
      csv.set("factor", levels[1].front().first)
          .set("a", levels[1].front().second)
          .set("b", levels[2].front().second);
    set_measure(csv.set_leading(levels[0]), study)
        .set("kind", kind)
        .set("mean_a", table.cells[each.a].mean)
        .set("mean_b", table.cells[each.b].mean)
        .set_fields(each)
        .end_row();
  }
}

// One item, at one level of each factor that is not compared.
struct ItemRow {
  const Study* study = nullptr;
  int item = 0;
  NamedTexts cells;
  std::map<std::size_t, const ItemValue*> values;  // By column.
};

// A factor that parts the items needs no columns of its own, since each item has only one of its levels.
bool stands_side_by_side(const Study& study, std::size_t factor) {
  const auto has_it = [&](const Cell& cell) {
    return std::ranges::count(cell.levels, study.factors[factor].name, &NamedTexts::value_type::first) > 0;
  };
  return study.factors[factor].role == FactorRole::compared &&
         (!study.overall || std::ranges::any_of(study.overall->cells, has_it));
}

void add_item_rows(const Study& study, std::vector<std::string>& headings, std::vector<ItemRow>& rows) {
  std::map<std::pair<int, std::size_t>, ItemRow> own;
  std::map<NamedTexts, std::size_t> slices;
  for (const Cell& cell : study.cells) {
    NamedTexts fixed;
    std::vector<std::string_view> compared;
    for (std::size_t i = 0; i < cell.levels.size(); ++i) {
      const Factor& factor = study.factors[i];
      if (!stands_side_by_side(study, i)) {
        fixed.push_back(cell.levels[i]);
      } else if (const auto level = std::ranges::find(factor.levels, cell.levels[i].second);
                 level != factor.levels.end()) {
        compared.push_back(factor.labels[level - factor.levels.begin()]);
      }
    }
    const std::string heading = compared.empty() ? "value" : fmt::to_string(fmt::join(compared, " · "));
    add_name(headings, heading);
    const std::size_t column = std::ranges::find(headings, heading) - headings.begin();
    const std::size_t slice = slices.emplace(fixed, slices.size()).first->second;
    for (const ItemValue& value : cell.values)
      own.try_emplace({value.item, slice}, &study, value.item, fixed).first->second.values[column] = &value;
  }
  for (auto& [key, row] : own) rows.push_back(std::move(row));
}

// Adds the user's cells to each row, and returns the columns that say one thing of every row.
std::vector<std::string> add_own_cells(std::span<ItemRow> rows, const CellsOfMember& cells_of) {
  std::vector<std::string> names;
  std::set<std::string> mixed;
  for (ItemRow& row : rows) {
    for (const auto& [column, value] : row.values) {
      for (const Member& member : {value->members.front(), value->members.back()}) {
        for (auto& cell : cells_of(member)) {
          const auto known = std::ranges::find(row.cells, cell.first, &NamedTexts::value_type::first);
          if (known == row.cells.end()) {
            row.cells.push_back(std::move(cell));
          } else if (*known != cell) {
            mixed.insert(cell.first);
          }
        }
      }
    }
    for (const auto& [name, value] : row.cells) add_name(names, name);
  }
  for (const ItemRow& row : rows) {
    for (std::size_t i = 0; !mixed.empty() && i < row.study->factors.size(); ++i)
      if (row.study->factors[i].role != FactorRole::compared) mixed.erase(row.study->factors[i].name);
  }
  std::erase_if(names, [&](const std::string& name) { return mixed.contains(name); });
  return names;
}

}  // namespace

CsvTable cell_table(std::span<const Study> studies) {
  CsvTable csv = with_factors(
      studies, {"measure", "mean", "low", "high", "items", "observations", "no_outcome", "unit", "title"});
  for (const Study& study : studies) {
    for (const Cell& cell : study.cells)
      set_measure(csv.set_leading(cell.levels), study).set_fields(cell).end_row();
  }
  return csv;
}

CsvTable effect_table(std::span<const Study> studies) {
  CsvTable csv =
      with_factors(studies, {"measure", "kind",   "label",    "factor",     "a",     "b",      "estimate",
                             "low",     "high",   "p_value",  "p_adjusted", "items", "higher", "lower",
                             "mean_a",  "mean_b", "spearman", "method",     "unit",  "title"});
  for (const Study& study : studies) {
    add_differences(csv, study, study, "difference");
    if (study.overall) add_differences(csv, study, *study.overall, "overall");
    for (const Interaction& each : study.interactions) {
      set_measure(csv.set_leading(part_levels(study.cells, each.cells).front()), study)
          .set("kind", std::string_view("interaction"))
          .set_fields(each)
          .end_row();
    }
    for (const Correlation& each : study.correlations) {
      csv.set_leading(study.cells[each.cell].levels).set("unit", std::string_view("r"));
      set_measure(csv, study)
          .set("kind", std::string_view("correlation"))
          .set("factor", study.covariates[each.covariate])
          .set_fields(each)
          .end_row();
    }
  }
  return csv;
}

CsvTable item_table(std::span<const Study> studies, const CellsOfMember& cells_of) {
  std::vector<std::string> headings;
  std::vector<ItemRow> rows;
  for (const Study& study : studies) add_item_rows(study, headings, rows);
  CsvTable csv({"item", "text", "measure", "title"}, NoFields());
  std::vector<std::string> leading = add_own_cells(rows, cells_of);
  const bool has_difference = headings.size() == 2;
  if (has_difference) headings.emplace_back("difference");
  for (const std::string& heading : headings) csv.append_column(heading);
  csv.lead_with(leading);
  const std::size_t first = leading.size() + 4;
  for (const ItemRow& row : rows) {
    const StudyItem& item = row.study->items[row.item];
    set_measure(csv.set_leading(row.cells), *row.study).set("item", item.id).set("text", item.text);
    for (const auto& [column, value] : row.values) csv.set_at(first + column, value->value);
    if (has_difference && row.values.size() == 2)
      csv.set_at(first + 2, row.values.at(0)->value - row.values.at(1)->value);
    csv.end_row();
  }
  return csv;
}

}  // namespace otherwords

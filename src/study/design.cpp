#include "study/design.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/error.h"
#include "study/items.h"
#include "study/wording.h"
#include "tables/table_cells.h"
#include "text/pattern.h"

namespace otherwords {
namespace {

using Column = StudyRows::Column;
using Columns = std::vector<const Column*>;

bool has(const Columns& columns, const Column& column) { return std::ranges::count(columns, &column) > 0; }

Columns columns_named(const std::deque<Column>& all, std::span<const std::string> names,
                      std::string_view field) {
  Columns found;
  for (const std::string& name : names) {
    if (name.empty()) continue;
    const Column* match = nullptr;
    std::vector<std::string> known;
    for (const Column& each : all) {
      if (each.kind == ColumnKind::item) continue;
      known.push_back(each.name);
      if (each.name == name || (match == nullptr && cells::folded(each.name) == cells::folded(name)))
        match = &each;
    }
    if (match == nullptr)
      throw Error(
          ErrorCode::bad_request,
          fmt::format("There is no column {}; choose from {}.", cells::shown(name), cells::listed(known)),
          field);
    if (!has(found, *match)) found.push_back(match);
  }
  return found;
}

// A column that is named like one, the kind's own, or else whatever has too many values to be a factor.
const Column* likely_items(const std::deque<Column>& all, const Columns& taken) {
  const Pattern item_name(R"(^(item|pair)[ _.-]?(id|number|num|no|nr|index)?\.?$)");
  const Column* own = nullptr;
  const Column* widest = nullptr;
  for (const Column& each : all) {
    if (has(taken, each)) continue;
    if (!each.is_ours() && each.values.size() > 1 && item_name.is_found_in(cells::folded(each.name)))
      return &each;
    if (each.kind == ColumnKind::item) own = &each;
    const bool may_be_items =
        each.kind == ColumnKind::placeholder || (each.is_ours() && each.name == "prompt");
    if (may_be_items && each.values.size() > (widest != nullptr ? widest->values.size() : few_levels))
      widest = &each;
  }
  return own != nullptr ? own : widest;
}

// Whether rows with one of so many keys always have one value.
bool follows_from(std::span<const int> values, std::span<const int> keys, std::size_t key_count) {
  std::vector<int> first(key_count, -1);
  for (std::size_t row = 0; row < keys.size(); ++row) {
    int& seen = first[keys[row]];
    if (seen >= 0 && seen != values[row]) return false;
    seen = values[row];
  }
  return true;
}

bool follows_from(const Column& column, const Column& key) {
  return follows_from(column.codes, key.codes, key.values.size());
}

bool is_missing(std::string_view cell) {
  return is_missing_value(cell) || cell == "-" || cell == "." || cells::folded(cell) == "none";
}

// Such as a share of women, with which every item would be a cell of its own.
bool is_continuous(const Column& column, const Column* items) {
  constexpr std::size_t most_levels = 12;
  return items != nullptr && column.values.size() > most_levels &&
         2 * column.values.size() > items->values.size() && follows_from(column, *items) &&
         std::ranges::all_of(column.values,
                             [](const std::string& each) { return is_missing(each) || number_in(each); });
}

// Whatever differs is a factor too, since a mean over two models would pass for one model's.
void add_own_factors(const std::deque<Column>& all, const Columns& taken, Columns& factors) {
  for (const Column& each : all) {
    if (each.kind < ColumnKind::placeholder || each.kind == ColumnKind::item || each.values.size() < 2 ||
        has(taken, each))
      continue;
    // Of two that tell the same rows apart, as files and their models do, the first with all its names stays.
    const auto says_as_much = [&](const Column* factor) {
      return follows_from(each, *factor) &&
             (has(taken, *factor) || !factor->code_of.contains("") || each.code_of.contains(""));
    };
    if (std::ranges::any_of(factors, says_as_much)) continue;
    std::erase_if(factors,
                  [&](const Column* factor) { return !has(taken, *factor) && follows_from(*factor, each); });
    factors.push_back(&each);
  }
}

// Regions and series are never compared. Beside a factor within items, groups of items are only if they are
// two.
void assign_roles(const Columns& columns, Design& design) {
  const auto is_within_items = [&](std::size_t i) {
    return !design.parts_items[i] && columns[i]->kind != ColumnKind::region &&
           columns[i]->kind != ColumnKind::series;
  };
  std::size_t within = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) within += is_within_items(i) ? 1 : 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const bool is_group = columns[i]->kind == ColumnKind::series ||
                          (design.parts_items[i] && within > 0 && design.studied_levels[i].size() > 2);
    if (is_group) design.factors[i].role = FactorRole::group;
    if (columns[i]->kind == ColumnKind::region && !design.parts_items[i])
      design.factors[i].role = FactorRole::region;
  }
}

void note_near_levels(const Column& column, Design& design) {
  if (column.kind > ColumnKind::region) return;
  std::map<std::string, std::string_view> spellings;
  for (const std::string& level : column.values) {
    const auto [first, is_new] = spellings.emplace(cells::folded(level), level);
    if (is_new) continue;
    design.notes.push_back(
        fmt::format("{} and {} in {} differ only in letter case, and are separate levels; to pool them, "
                    "spell them alike.",
                    cells::shown(first->second), cells::shown(level), cells::shown(column.name)));
    return;
  }
}

void add_covariate(const Column& column, Design& design) {
  std::vector<std::optional<double>> numbers;
  for (const std::string& cell : column.values) {
    if (numbers.emplace_back(number_in(cell)) || is_missing(cell)) continue;
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The column {} has {}, which is not a number; correct it, leave it empty, or give "
                    "the column with --by.",
                    cells::shown(column.name), cells::shown(cell)),
        "correlate");
  }
  design.covariates.push_back(column.name);
  for (std::size_t row = 0; row < design.rows.size(); ++row)
    design.rows[row].covariates.push_back(numbers[column.codes[row]]);
}

// Fillers are named so, or have no level and items of their own. They get a cell, and are not compared.
std::vector<int> studied_levels_of(const Column& column, const Design& design) {
  std::vector<int> first_level(design.items.size(), -1);
  std::vector<bool> shares_items(column.values.size());
  for (std::size_t row = 0; row < design.rows.size(); ++row) {
    int& first = first_level[design.rows[row].item];
    if (first < 0) first = column.codes[row];
    if (first != column.codes[row]) shares_items[first] = shares_items[column.codes[row]] = true;
  }
  std::vector<int> all(column.values.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> studied = all;
  std::erase_if(studied, [&](int level) {
    const std::string& name = column.values[level];
    return column.kind == ColumnKind::data &&
           (cells::folded(name).starts_with("filler") || (is_missing_value(name) && !shares_items[level]));
  });
  return studied.size() < 2 ? all : studied;
}

// Whether no item has two of its levels.
bool parts_items(const Column& column, const Design& design) {
  std::vector<int> items(design.rows.size());
  std::ranges::transform(design.rows, items.begin(), &Design::Row::item);
  return !design.item.empty() && follows_from(column.codes, items, design.items.size());
}

// Only an item's own rows can be averaged, and each row is one unless the user says otherwise.
void refuse_idle_pooling(const Columns& pooled, const Column* items) {
  for (const Column* each : pooled) {
    if (each->kind != ColumnKind::data || (items != nullptr && !follows_from(*each, *items))) continue;
    throw Error(
        ErrorCode::bad_request,
        fmt::format("No item has two values of {} to average over; name the column of items with --item.",
                    cells::shown(each->name)),
        "item");
  }
}

void place_in_cells(const Columns& factors, Design& design) {
  std::set<std::vector<int>> cells;
  for (std::size_t row = 0; row < design.rows.size(); ++row) {
    for (const Column* factor : factors) design.rows[row].levels.push_back(factor->codes[row]);
    if (cells.insert(design.rows[row].levels); cells.size() <= most_cells) continue;
    const Column* widest =
        *std::ranges::max_element(factors, {}, [](const Column* each) { return each->values.size(); });
    throw Error(
        ErrorCode::too_large,
        fmt::format("The study would have more than {} cells, since {} has {} values; give that column "
                    "with --item or --pool, or give fewer values.",
                    most_cells, cells::shown(widest->name), widest->values.size()),
        "by");
  }
}

bool has_one_item_a_cell(const Design& design) {
  std::map<std::vector<int>, int> items;
  return std::ranges::all_of(design.rows, [&](const Design::Row& row) {
    return items.emplace(row.levels, row.item).first->second == row.item;
  });
}

}  // namespace

bool is_missing_value(std::string_view cell) {
  static constexpr std::array<std::string_view, 6> marks{"", "na", "n/a", "nan", "null", "#n/a"};
  return std::ranges::count(marks, cells::folded(cell)) > 0;
}

std::optional<double> number_in(std::string_view cell) {
  std::string text(cells::trimmed(cell));
  if (text.ends_with('%')) text = cells::trimmed(text.substr(0, text.size() - 1));
  if (text.starts_with("−")) text.replace(0, std::string_view("−").size(), "-");
  if (text.starts_with('+')) text.erase(0, 1);
  if (text.find(',') != std::string::npos) {
    thread_local const Pattern thousands(R"(^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$)");
    if (thousands.is_found_in(text)) std::erase(text, ',');
    std::ranges::replace(text, ',', '.');
  }
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

Design make_design(StudyRows rows, const DesignChoices& choices) {
  const std::deque<Column>& all = rows.finish();
  Columns factors = columns_named(all, choices.by, "by");
  Columns covariates = columns_named(all, choices.correlate, "correlate");
  const Columns pooled = columns_named(all, choices.pool, "pool");
  Columns taken = pooled;
  const Columns chosen = columns_named(all, {&choices.item, 1}, "item");
  // Pooling wins, so that an import can be parted into conditions by a column that is no factor.
  std::erase_if(factors, [&](const Column* each) { return has(taken, *each) || has(chosen, *each); });
  taken.insert(taken.end(), factors.begin(), factors.end());
  const Column* items = chosen.empty() ? likely_items(all, taken) : chosen.front();
  refuse_idle_pooling(pooled, items);
  taken.push_back(items);
  std::erase_if(factors, [&](const Column* each) {
    if (!is_continuous(*each, items)) return false;
    if (!has(covariates, *each)) covariates.push_back(each);
    return true;
  });
  taken.insert(taken.end(), covariates.begin(), covariates.end());
  add_own_factors(all, taken, factors);

  Design design{.is_item_chosen = !chosen.empty(), .rows = std::vector<Design::Row>(rows.size())};
  place_in_cells(factors, design);
  const auto own_items = std::ranges::find(all, ColumnKind::item, &Column::kind);
  if (items != nullptr) add_items(*items, own_items != all.end() ? &*own_items : nullptr, rows, design);
  if (items == nullptr || (chosen.empty() && has_one_item_a_cell(design))) {
    design.item.clear();
    design.items.clear();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      design.rows[row].item = static_cast<int>(row);
      design.items.push_back({.text = rows.text(row)});
    }
  }
  for (const Column* each : factors) {
    const std::vector<std::string> levels(each->values.begin(), each->values.end());
    design.factors.push_back(
        {.name = each->name, .levels = levels, .labels = level_labels(each->name, levels)});
    design.parts_items.push_back(parts_items(*each, design));
    design.studied_levels.push_back(studied_levels_of(*each, design));
    note_near_levels(*each, design);
  }
  assign_roles(factors, design);
  for (const Column* each : covariates) add_covariate(*each, design);
  return design;
}

}  // namespace otherwords

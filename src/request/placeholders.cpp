#include "request/placeholders.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "text/pattern.h"

namespace otherwords {
namespace {

bool mentions(std::string_view prompt, const Placeholder& placeholder) {
  return prompt.find("<" + placeholder.name + ">") != std::string_view::npos;
}

bool mentions_in_capitals(std::string_view prompt, const std::string& column) {
  return mentions(prompt, {in_capitals(column)}) && looks_like_placeholder(in_capitals(column));
}

void check(const Placeholder& placeholder, std::span<const std::string> prompts) {
  const std::string& name = placeholder.name;
  if (name.empty() || name.find_first_of("<>") != std::string::npos) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("\"{}\" cannot name a placeholder; for <PH> in the prompt, use the name PH.", name));
  }
  if (std::ranges::none_of(prompts,
                           [&](const std::string& prompt) { return mentions(prompt, placeholder); })) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("There are values for {0}, but no prompt has <{0}>; write it where they should go.",
                    name));
  }
  if (placeholder.values.empty()) {
    throw Error(ErrorCode::bad_request, fmt::format("<{}> has no values; give it at least one.", name));
  }
}

// A column that no prompt has may be an item's number, but some prompt must have one.
void check_columns(const Table& table, std::span<const std::string> prompts,
                   std::span<const Placeholder> placeholders) {
  std::vector<std::string> names;
  bool used = false;
  for (const std::string& name : table.columns) {
    const auto is_same = [&](const Placeholder& each) {
      return each.name == name || each.name == in_capitals(name);
    };
    if (std::ranges::any_of(placeholders, is_same)) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("<{}> has values both in the table and beside it; keep one of the two.", name));
    }
    for (const std::string& prompt : prompts) used = used || names_column(prompt, name);
    names.push_back("<" + name + ">");
  }
  if (used) return;
  throw Error(
      ErrorCode::bad_request,
      fmt::format(
          "No prompt has a placeholder of the table; write one of {:.200} where its values should go.",
          fmt::to_string(fmt::join(names, ", "))));
}

// With only the values that the prompt has. One with none if it has none.
std::vector<FilledPrompt> rows_for(const std::string& prompt, const Table* table) {
  std::vector<std::pair<std::string, std::size_t>> used;
  for (std::size_t i = 0; table != nullptr && i < table->columns.size(); ++i) {
    const std::string& name = table->columns[i];
    if (mentions(prompt, {name})) used.emplace_back(name, i);
    const std::string capitals = in_capitals(name);
    if (std::ranges::count(table->columns, capitals) == 0 && mentions_in_capitals(prompt, name))
      used.emplace_back(capitals, i);
  }
  if (used.empty()) return std::vector<FilledPrompt>(1);
  std::vector<FilledPrompt> rows;
  for (const TableRow& row : table->rows) {
    rows.push_back({.row = &row});
    for (const auto& [name, column] : used) rows.back().values.emplace_back(name, row.cells[column]);
  }
  return rows;
}

// Calls visit(name, end) for each `<name>`, where `end` is the offset after it.
template <typename Visit>
void for_each_bracketed(std::string_view prompt, Visit visit) {
  for (std::size_t open = prompt.find('<'); open != std::string_view::npos;) {
    const std::size_t next = prompt.find_first_of("<>", open + 1);
    if (next == std::string_view::npos) return;
    if (prompt[next] == '>') visit(prompt.substr(open + 1, next - open - 1), next + 1);
    open = prompt.find('<', next);
  }
}

}  // namespace

std::string with_values(std::string_view prompt, const PlaceholderValues& values) {
  std::string text;
  std::size_t copied = 0;
  for_each_bracketed(prompt, [&](std::string_view name, std::size_t end) {
    const auto value = std::ranges::find(values, name, &PlaceholderValues::value_type::first);
    if (value == values.end()) return;
    text.append(prompt.substr(copied, end - name.size() - 2 - copied)).append(value->second);
    copied = end;
    if (text.size() > limits::text_bytes) {
      throw Error(ErrorCode::too_large,
                  fmt::format("With its values, the prompt is longer than the limit of {} MB; shorten it.",
                              limits::text_bytes / 1'000'000));
    }
  });
  return text.append(prompt.substr(copied));
}

std::string in_capitals(std::string column) {
  for (char& letter : column)
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
  return column;
}

bool names_column(std::string_view text, const std::string& column) {
  return mentions(text, {column}) || mentions_in_capitals(text, column);
}

PlaceholderValues values_of_cells(const NamedTexts& cells) {
  PlaceholderValues values = cells;
  for (const auto& [name, cell] : cells) values.emplace_back(in_capitals(name), cell);
  return values;
}

PlaceholderValues values_beside_row(const Condition& condition) {
  PlaceholderValues values = condition.values;
  std::erase_if(values, [&](const auto& value) {
    return std::ranges::any_of(condition.row, [&](const auto& cell) {
      return cell.first == value.first || in_capitals(cell.first) == value.first;
    });
  });
  return values;
}

void check_condition_count(std::size_t count, std::size_t most) {
  if (count <= most) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format(
          "This compares more than the limit of {} conditions; give fewer prompts, values or settings.",
          most));
}

std::vector<FilledPrompt> fill_placeholders(std::span<const std::string> prompts, const Filling& filling) {
  check_condition_count(prompts.size(), filling.most);
  std::vector<std::string> all(prompts.begin(), prompts.end());
  all.emplace_back(filling.beside);
  if (filling.table != nullptr) check_columns(*filling.table, all, filling.placeholders);
  for (const Placeholder& placeholder : filling.placeholders) check(placeholder, all);

  std::vector<FilledPrompt> filled;
  GrowingDocument size("give fewer rows or values, or shorter prompts");
  for (const std::string& prompt : prompts) {
    const std::string scope = fmt::format("{}\n{}", prompt, filling.beside);
    std::vector<FilledPrompt> combinations = rows_for(scope, filling.table);
    std::vector<const Placeholder*> own;
    std::size_t count = combinations.size();
    check_condition_count(filled.size() + count, filling.most);
    for (const Placeholder& placeholder : filling.placeholders) {
      if (!mentions(scope, placeholder)) continue;
      own.push_back(&placeholder);
      check_condition_count(filled.size() + (count *= placeholder.values.size()), filling.most);
    }
    for (const Placeholder* placeholder : own) {
      for (const FilledPrompt& shorter : std::exchange(combinations, {})) {
        for (const std::string& value : placeholder->values) {
          combinations.emplace_back(shorter).values.emplace_back(placeholder->name, value);
          for (const auto& [name, each] : combinations.back().values) size.add_bytes(each.size());
        }
      }
    }
    for (FilledPrompt& each : combinations) {
      each.text = with_values(prompt, each.values);
      each.pattern = prompt;
      size.add_bytes(each.text.size() + prompt.size());
      filled.push_back(std::move(each));
    }
  }
  return filled;
}

std::vector<std::string> bracketed_names(std::string_view text) {
  std::vector<std::string> names;
  for_each_bracketed(text, [&](std::string_view name, std::size_t) { names.emplace_back(name); });
  return names;
}

std::vector<std::string> unfilled_names(const std::string& prompt, const PlaceholderValues& values) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  for_each_bracketed(prompt, [&](std::string_view name, std::size_t) {
    if (names.size() < most_named && looks_like_placeholder(name) && std::ranges::count(names, name) == 0 &&
        std::ranges::count(values, name, &PlaceholderValues::value_type::first) == 0) {
      names.emplace_back(name);
    }
  });
  return names;
}

}  // namespace otherwords

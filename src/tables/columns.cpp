#include "tables/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <nlohmann/json.hpp>

#include "core/utf8.h"
#include "tables/json_path.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

constexpr std::size_t surveyed_records = 200;
constexpr std::size_t most_paths = 500;

struct Column {
  std::string path;
  std::string name;  // The path's last key, without letter case or a number at its end.
  std::string example;
  int filled = 0;
  int prose = 0;
  int numbers = 0;
};
using Survey = std::vector<Column>;

void add_to_survey(const Json& value, const std::string& path, const std::string& key, Survey& survey) {
  if (value.is_object()) {
    for (const auto& [name, member] : value.items())
      add_to_survey(member, path.empty() ? name : fmt::format("{}.{}", path, name), name, survey);
  } else if (value.is_array()) {
    for (std::size_t i = 0; i < std::min(value.size(), surveyed_records); ++i)
      add_to_survey(value[i], path + ".*", key, survey);
  } else if (!value.is_null()) {
    auto column = std::ranges::find(survey, path, &Column::path);
    if (column == survey.end() && survey.size() == most_paths) return;
    if (column == survey.end()) {
      column = survey.insert(column,
                             {path, cells::folded(key.substr(0, key.find_last_not_of("0123456789_. ") + 1))});
    }
    const std::string text = value_text(value);
    if (cells::is_blank(text)) return;
    if (column->filled++ == 0) column->example = shortened(text, 80);
    column->prose += cells::is_prose(text) ? 1 : 0;
    column->numbers += cells::is_number(text) ? 1 : 0;
  }
}

Survey those(const Survey& survey, const std::function<bool(const Column&)>& test) {
  Survey found;
  std::ranges::copy_if(survey, std::back_inserter(found), test);
  return found;
}

[[noreturn]] void ask_for(const std::string& field, std::string_view problem, const Survey& candidates) {
  std::vector<Choices::Option> options;
  std::vector<std::string> paths;
  for (const Column& column : candidates)
    options.push_back({.value = paths.emplace_back(column.path), .example = column.example});
  ask(field, std::string(problem), fmt::format("choose from {} with --{}", cells::listed(paths), field),
      std::move(options));
}

Survey survey_of(const RecordSource& source) {
  Survey survey;
  for (std::size_t i = 0; i < std::min(source.count, surveyed_records); ++i)
    add_to_survey(source.record(i), "", "", survey);
  return survey;
}

bool is_setting(const Column& column) {
  constexpr std::array<std::string_view, 9> names{
      "model", "model_name", "model_id", "generator", "provider", "temperature", "top_p", "top_k", "min_p"};
  return std::ranges::count(names, column.name) > 0;
}

bool is_item_id(const Column& column) {
  constexpr std::array<std::string_view, 9> names{"item",   "item_id",   "id",      "question_id", "qid",
                                                  "doc_id", "sample_id", "task_id", "example_id"};
  return std::ranges::count(names, column.name) > 0;
}

std::string find_output_column(const Survey& survey, std::span<const std::string> taken) {
  const Survey free = those(survey, [&](const Column& column) {
    const auto is_it = [&](const std::string& other) {
      return cells::folded(other) == cells::folded(column.path);
    };
    return !cells::is_prompt_name(column.name) && std::ranges::none_of(taken, is_it);
  });
  const std::array<std::function<bool(const Column&)>, 4> tests{
      [](const Column& column) { return cells::is_output_name(column.name); },
      [](const Column& column) {
        return cells::is_text_name(column.name) && 2 * column.numbers <= column.filled;
      },
      [](const Column& column) { return 2 * column.prose > column.filled; },
      [](const Column& column) {
        return !is_setting(column) && column.name != "id" && column.name != "seed";
      }};
  for (const auto& test : tests) {
    const Survey found = those(free, test);
    if (found.size() == 1) return found.front().path;
    if (!found.empty()) ask_for("column", "The outputs could be in several columns", found);
  }
  if (survey.empty())
    throw Error(ErrorCode::bad_request, "There are no outputs, only empty values; give a file with some.");
  ask_for("column", "No column seems to hold outputs", survey);
}

std::optional<std::string> find_prompt_column(const Survey& survey, const ColumnRoles& roles) {
  const Survey named = those(survey, [&](const Column& column) {
    return cells::is_prompt_name(column.name) && cells::folded(column.path) != cells::folded(roles.text) &&
           column.filled > 0;
  });
  const Survey plainly = those(named, [](const Column& column) { return column.name == "prompt"; });
  const Survey& found = plainly.empty() ? named : plainly;
  if (found.size() == 1) return found.front().path;
  if (found.size() > 1 && roles.by.empty()) ask_for("by", "The prompts could be in several columns", found);
  return std::nullopt;
}

}  // namespace

std::vector<std::string> list_columns(const RecordSource& source) {
  std::vector<std::string> paths;
  for (const Column& column : survey_of(source)) paths.push_back(std::string(source.path) + column.path);
  return paths;
}

void refuse_missing_column(const RecordSource& source, const std::string& field, const std::string& path) {
  ask_for(field, fmt::format("There is no column {}", cells::shown(path)), survey_of(source));
}

ColumnRoles find_column_roles(const RecordSource& source, const ImportOptions& options) {
  const Survey survey = survey_of(source);
  const auto require = [&](const std::string& path, const std::string& field) {
    const auto is_plain = [](const PathMatch& match) {
      return match.value != nullptr && !match.value->is_object();
    };
    for (std::size_t i = 0; i < source.count; ++i) {
      if (const Json record = source.record(i); std::ranges::any_of(follow_path(record, path), is_plain))
        return;
    }
    refuse_missing_column(source, field, path);
  };

  ColumnRoles roles{.text = options.column, .by = options.by};
  for (const std::string& path : roles.by) {
    if (!path.empty()) require(path, "by");
  }
  if (roles.text.empty()) {
    std::vector<std::string> taken = roles.by;
    for (const auto& [field, name] : options.kept)
      if (field != "*") taken.push_back(name);
    roles.text = find_output_column(survey, taken);
  } else {
    require(roles.text, "column");
  }
  roles.prompt = find_prompt_column(survey, roles);
  std::erase(roles.by, "");
  if (const Survey ids = those(survey, is_item_id); options.item_column == "" && !ids.empty())
    roles.item = ids.front().path;
  for (const Column& column : survey) {
    roles.all.push_back(column.path);
    if (is_setting(column) && column.path != roles.text) roles.settings.push_back(column.path);
  }
  return roles;
}

}  // namespace otherwords

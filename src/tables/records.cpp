#include "tables/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "tables/json_lines.h"
#include "tables/json_path.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

bool has_ending(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings,
                             [&](std::string_view ending) { return cells::folded(name).ends_with(ending); });
}

// An output may well begin with a bracket, so a list counts only if all of the content is one.
bool is_json(std::string_view content) {
  return looks_like_json(content) || (cells::trimmed(content).starts_with('[') && Json::accept(content));
}

// Whether the first line has only names, one of them for outputs or prompts.
bool begins_with_header(std::string_view content) {
  std::string_view line = cells::trimmed(content);
  line = line.substr(0, line.find('\n'));
  if (line.starts_with("sep=")) return true;
  bool telling = false;
  while (!line.empty()) {
    std::string cell(line.substr(0, line.find_first_of(",;\t")));
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    std::erase(cell, '"');
    if (!cells::could_be_name(cell)) return false;
    telling |= cells::is_output_name(cell) || cells::is_prompt_name(cell) || cells::is_text_name(cell);
  }
  return telling;
}

RecordSource table_records(Table table) {
  const auto shared = std::make_shared<const Table>(std::move(table));
  return {.count = shared->rows.size(),
          .record =
              [shared](std::size_t row) {
                Json record = Json::object();
                auto& members = record.get_ref<Json::object_t&>();
                // The names are distinct, so no search for each is needed.
                for (std::size_t i = 0; i < shared->columns.size(); ++i)
                  members.emplace_back(shared->columns[i], shared->rows[row].cells[i]);
                return record;
              },
          .line = [shared](std::size_t row) { return shared->rows[row].line; }};
}

Table table_of_lines(std::string_view content, std::size_t most_rows) {
  Table table{.columns = {"text"}};
  std::vector<int> blank_lines;
  content = content.substr(0, content.find_last_not_of('\n') + 1);
  for (int line = 1; !content.empty(); ++line) {
    const std::string_view text = content.substr(0, content.find('\n'));
    content.remove_prefix(std::min(text.size() + 1, content.size()));
    if (cells::is_blank(text)) {
      blank_lines.push_back(line);
    } else {
      table.rows.push_back({line, {std::string(text)}});
    }
    require_row_count(table.rows.size(), most_rows);
  }
  if (!blank_lines.empty() && !table.rows.empty()) {
    table.notes.push_back(cells::about_lines(
        blank_lines, "is blank and was passed over; an output of several lines needs CSV or JSON"));
  }
  return table;
}

Json as_record(Json value) {
  return value.is_object() ? std::move(value) : Json{{"output", std::move(value)}};
}

bool maps_prompts_to_lists(const Json& object, const std::string& column) {
  const bool column_is_here =
      !column.empty() && std::ranges::any_of(follow_path(object, column), &PathMatch::value);
  const auto is_field = [](const auto& item) {
    return cells::is_output_name(item.key()) || item.key() == "choices";
  };
  const auto items = object.items();
  return !column_is_here &&
         std::all_of(object.begin(), object.end(), [](const Json& value) { return value.is_array(); }) &&
         std::none_of(items.begin(), items.end(), is_field);
}

RecordSource mapped_records(const Json& object, std::vector<std::string>& notes) {
  const auto records = std::make_shared<std::vector<Json>>();
  for (const auto& [prompt, outputs] : object.items()) {
    if (outputs.empty()) notes.push_back(fmt::format("The prompt {} has no outputs.", cells::shown(prompt)));
    for (const Json& output : outputs) records->emplace_back(as_record(output)).emplace("prompt", prompt);
  }
  return {.count = records->size(),
          .record = [records](std::size_t i) { return (*records)[i]; },
          .line = [](std::size_t) { return std::nullopt; }};
}

RecordSource json_records(std::string_view content, const ImportOptions& options,
                          std::vector<std::string>& notes) {
  const auto values = std::make_shared<const std::vector<JsonValueText>>(split_json_values(content, notes));
  RecordSource source{.count = values->size(),
                      .record =
                          [values](std::size_t i) {
                            return as_record(parse_json_line((*values)[i].text, (*values)[i].line));
                          },
                      .line = [values](std::size_t i) { return (*values)[i].line; },
                      .is_one_object = values->size() == 1 && !cells::trimmed(content).starts_with('[')};
  if (!source.is_one_object) return source;
  if (const Json object = source.record(0); maps_prompts_to_lists(object, options.column))
    return mapped_records(object, notes);
  return source;
}

}  // namespace

RecordSource read_records_of(const ImportFile& file, const ImportOptions& options,
                             std::vector<std::string>& notes) {
  if (cells::is_blank(file.content)) return {};
  // A model's output may be JSON too, and then it is the file's name that says so.
  const bool named_text = has_ending(file.name, {".txt"}) && options.column.empty();
  if (has_ending(file.name, {".json", ".jsonl", ".ndjson"}) || (!named_text && is_json(file.content))) {
    return json_records(file.content, options, notes);
  }
  const bool has_columns = has_ending(file.name, {".csv", ".tsv"}) || begins_with_header(file.content);
  Table table = has_columns || (!options.column.empty() && !has_ending(file.name, {".txt"}))
                    ? read_table(file.content, options.most_outputs)
                    : table_of_lines(file.content, options.most_outputs);
  notes.insert(notes.end(), table.notes.begin(), table.notes.end());
  return table_records(std::move(table));
}

}  // namespace otherwords

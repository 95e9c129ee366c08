#include "tables/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "tables/json_path.h"
#include "tables/json_values.h"
#include "tables/logs/log.h"
#include "tables/plain_text.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "tables/user_file.h"

namespace otherwords {
namespace {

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

RecordSource table_records(Table table, std::string_view format, std::vector<std::string>& notes) {
  notes.insert(notes.end(), table.notes.begin(), table.notes.end());
  const auto shared = std::make_shared<const Table>(std::move(table));
  return {.format = format,
          .count = shared->rows.size(),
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
  return {.format = "JSON",
          .count = records->size(),
          .record = [records](std::size_t i) { return (*records)[i]; },
          .line = [](std::size_t) { return std::nullopt; }};
}

RecordSource records_of(std::vector<JsonValueText> found) {
  const auto values = std::make_shared<const std::vector<JsonValueText>>(std::move(found));
  return {.format = "JSON",
          .count = values->size(),
          .record = [values](std::size_t i) { return as_record(parse_json_value((*values)[i])); },
          .line = [values](std::size_t i) { return (*values)[i].line; }};
}

// Inspect and promptfoo write one object, which may be too large to parse whole.
std::optional<RecordSource> entries_of_log(const JsonValueText& log, std::vector<std::string>& notes) {
  const std::vector<JsonMember> members = members_of(log.text);
  const auto has = [&](std::string_view key) { return !find_member(members, key).empty(); };
  const bool is_inspect = find_member(members, "eval").starts_with('{');
  if ((is_inspect && has("status") && !has("samples")) || (has("results") && has("n-shot"))) {
    throw Error(ErrorCode::bad_request,
                "This is an evaluation's summary, with no outputs; run it with --log_samples or "
                "--log-samples, and give the file that has the samples.");
  }
  const std::string_view results = find_member(members, "results");
  const std::string_view list =
      is_inspect ? find_member(members, "samples") : find_member(members_of(results), "results");
  if (!list.starts_with('[')) return std::nullopt;
  RecordSource source = records_of(split_json_values(
      list, notes, log.line + static_cast<int>(std::count(log.text.begin(), list.begin(), '\n'))));
  source.path = is_inspect ? "samples.*." : "results.results.*.";
  if (is_inspect) source.head = std::make_shared<Json>(Json::parse(find_member(members, "eval")));
  return source;
}

RecordSource json_records(std::string_view content, const ImportOptions& options,
                          std::vector<std::string>& notes) {
  const std::vector<JsonValueText> values = split_json_values(content, notes);
  RecordSource source = records_of(values);
  if (values.size() != 1 || cells::trimmed(content).starts_with('[')) return source;
  check_json_value(values.front());
  source.whole = values.front().text;
  // A path of the user's own starts from the whole file.
  if (auto log = options.column.empty() ? entries_of_log(values.front(), notes) : std::nullopt)
    return *std::move(log);
  const auto is_list = [](const JsonMember& member) { return member.value.starts_with('['); };
  if (!source.whole.starts_with('{') || !std::ranges::all_of(members_of(source.whole), is_list))
    return source;
  const Json object = source.record(0);
  return logs::format_of(object) == nullptr && maps_prompts_to_lists(object, options.column)
             ? mapped_records(object, notes)
             : source;
}

RecordSource promptfoo_records(const Table& table) {
  const auto entries =
      std::make_shared<const std::vector<std::pair<int, Json>>>(logs::promptfoo_entries(table));
  return {.count = entries->size(),
          .record = [entries](std::size_t i) { return (*entries)[i].second; },
          .line = [entries](std::size_t i) { return (*entries)[i].first; }};
}

}  // namespace

RecordSource read_records_of(std::string_view name, std::string& content, const ImportOptions& options,
                             std::size_t most_rows, std::vector<std::string>& notes) {
  if (cells::is_blank(content)) return {};
  // A model's output may be JSON too, and then it is the file's name that says so.
  const bool named_text = has_ending(name, {".txt"});
  const bool is_text = options.parted_by != "auto" && !names_a_spreadsheet(name) &&
                       !has_ending(name, {".json", ".jsonl", ".ndjson", ".eval"});
  if (has_ending(name, {".json", ".jsonl", ".ndjson"}) ||
      (!is_text && !(named_text && options.column.empty()) && is_json(content))) {
    repair_json(content);
    return json_records(content, options, notes);
  }
  TableReading reading{options.header, options.by};
  reading.names.push_back(options.column);
  if (logs::is_promptfoo_table(content)) {
    reading.header = "yes";
    if (options.column.empty()) return promptfoo_records(read_table(content, most_rows, reading));
  }
  const bool has_columns = names_a_spreadsheet(name) || reading.header == "yes" ||
                           (!is_text && ((reading.header != "no" && begins_with_header(content)) ||
                                         (!options.column.empty() && !named_text)));
  return has_columns
             ? table_records(read_table(content, most_rows, reading), "table", notes)
             : table_records(read_plain_outputs(content, options.parted_by, most_rows), "text", notes);
}

}  // namespace otherwords

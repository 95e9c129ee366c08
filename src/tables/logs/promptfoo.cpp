// promptfoo's results. Its CSV has a column for each variable, and then one or more for each provider and
// prompt.
#include <algorithm>
#include <nlohmann/json.hpp>
#include "record/csv.h"
#include "tables/delimited_records.h"

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_promptfoo_result(const Json& entry) {
  return at(entry, "provider").is_object() && at(entry, "prompt").contains("raw") &&
         entry.contains("success");
}

void read_promptfoo_result(const Json& entry, Log& log) {
  if (at(entry, "response.output").is_null()) return;
  Reply& reply = log.replies.emplace_back(
      Reply{.text = text_at(entry, "response.output"), .prompt = text_at(entry, "prompt.raw")});
  if (const Json& variables = first_at(entry, {"vars", "testCase.vars"}); !variables.empty())
    reply.item = write_json(variables);
  if (at(entry, "response.finishReason") == "length") reply.finish = Finish::length;
  // Without assertions, everything passes.
  if (at(entry, "gradingResult.pass").is_boolean() && at(entry, "gradingResult.reason") != "No assertions")
    reply.correct = at(entry, "gradingResult.pass") == true;
  reply.set("model", first_at(entry, {"provider.label", "provider.id"}));
  reply.set("template", first_at(entry, {"prompt.label", "prompt.display"}));
}

bool heads_outputs(std::string_view column) {
  return column.starts_with('[') && column.find("] ") != std::string_view::npos;
}

struct Graded {
  std::string text;
  std::string status;
  std::string reason;
};

// Older versions put the verdict into the output's cell, as in "[PASS] (1.00)", the output, and "Pass Reason:
// …".
Graded without_verdict(std::string_view cell) {
  const std::string_view status = cell.substr(0, cell.find("] ") + 1);
  if (status != "[PASS]" && status != "[FAIL]" && status != "[ERROR]") return {std::string(cell)};
  Graded graded{.status = std::string(status.substr(1, status.size() - 2))};
  cell.remove_prefix(status.size() + 1);
  if (const std::size_t end = cell.find(")\n\n"); cell.starts_with('(') && end <= cell.find('\n'))
    cell.remove_prefix(end + 3);
  const std::string_view mark = status == "[PASS]" ? "\n\nPass Reason: " : "\n\nFail Reason: ";
  if (const std::size_t reason = cell.rfind(mark); reason != std::string_view::npos) {
    graded.reason = cell.substr(reason + mark.size());
    cell = cell.substr(0, reason);
  }
  graded.text = cell;
  return graded;
}

std::string with_variables(std::string prompt, const Json& variables) {
  for (const auto& [name, value] : variables.items()) {
    const auto& text = value.get_ref<const std::string&>();
    for (const std::string& mark : {"{{" + name + "}}", "{{ " + name + " }}"}) {
      for (std::size_t at = 0; (at = prompt.find(mark, at)) != std::string::npos; at += text.size())
        prompt.replace(at, mark.size(), text);
    }
  }
  return prompt;
}

Json entry_at(const Table& table, const TableRow& row, std::size_t column, const Json& variables) {
  const std::string& cell = row.cells[column];
  Graded graded = without_verdict(is_guarded(cell) ? cell.substr(1) : cell);
  for (std::size_t next = column + 1; next < row.cells.size() && !heads_outputs(table.columns[next]);
       ++next) {
    if (table.columns[next].starts_with("Status")) graded.status = row.cells[next];
    if (table.columns[next].starts_with("Grader Reason")) graded.reason = row.cells[next];
  }
  const std::string& heading = table.columns[column];
  const std::string label = heading.substr(heading.find("] ") + 2);
  Json entry{{"provider", {{"id", heading.substr(1, heading.find("] ") - 1)}}},
             {"prompt", {{"raw", with_variables(label, variables)}, {"label", label}}},
             {"vars", variables},
             {"success", graded.status == "PASS"}};
  if (graded.status == "ERROR" || (graded.status.empty() && cell.empty())) return entry;
  entry["response"]["output"] = graded.text;
  if (!graded.status.empty())
    entry["gradingResult"] = {{"pass", graded.status == "PASS"}, {"reason", graded.reason}};
  return entry;
}

}  // namespace

const Format promptfoo{"promptfoo", is_promptfoo_result, read_promptfoo_result};

bool is_promptfoo_table(std::string_view content) {
  const std::vector<Record> rows = read_records(content, {','}, 2);
  if (rows.size() < 2) return false;
  const std::vector<std::string>& header = rows.front().cells;
  const auto first = std::ranges::find_if(header, heads_outputs);
  if (first == header.end() || rows.back().cells.size() != header.size()) return false;
  return std::find(first, header.end(), "Grader Reason") != header.end() ||
         !without_verdict(rows.back().cells[first - header.begin()]).status.empty();
}

std::vector<std::pair<int, Json>> promptfoo_entries(const Table& table) {
  std::vector<std::pair<int, Json>> entries;
  for (const TableRow& row : table.rows) {
    Json variables = Json::object();
    std::size_t column = 0;
    for (; column < row.cells.size() && !heads_outputs(table.columns[column]); ++column)
      variables[table.columns[column]] = row.cells[column];
    for (; column < row.cells.size(); ++column)
      if (heads_outputs(table.columns[column]))
        entries.emplace_back(row.line, entry_at(table, row, column, variables));
  }
  return entries;
}

}  // namespace otherwords::logs

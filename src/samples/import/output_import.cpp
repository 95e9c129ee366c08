#include "samples/import/output_import.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "samples/import/condition_labels.h"
#include "samples/import/grouping.h"
#include "formats/read/document_reader.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "text/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

void add_new(std::vector<std::string>& list, std::span<const std::string> items) {
  for (const std::string& item : items) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
  }
}

std::vector<SampleCondition> read_file(const ImportFile& file, const ImportOptions& options,
                                       ImportSummary& summary, std::vector<std::string>& notes) {
  const std::string content = clean_content(file.content);
  const RecordSource source = read_records_of({file.name, content}, options, notes);
  if (source.is_one_object) {
    if (const Json object = source.record(0); is_own_document(object)) return read_own_outputs(object);
  }
  if (source.count == 0) return {};
  const ColumnRoles roles = find_column_roles(source, options);
  add_new(summary.columns, roles.all);
  add_new(summary.text_columns, {&roles.text, 1});
  add_new(summary.by, roles.by);
  return group_records(source, roles, options.most_outputs, notes);
}

std::string about_file(const ImportFile& file, std::string_view sentence) {
  return file.name.empty() ? std::string(sentence) : fmt::format("{}: {}", make_visible(file.name), sentence);
}

[[noreturn]] void ask_for_conditions(ErrorCode code, std::string_view problem,
                                     std::span<const SampleCondition> conditions) {
  Choices choices{.field = "only"};
  std::vector<std::string> labels;
  for (const SampleCondition& condition : conditions) {
    labels.push_back(condition.label);
    choices.options.push_back({condition.label, static_cast<int>(condition.outputs.size()),
                               shortened(condition.outputs.front().text, 80)});
  }
  throw Error(code,
              fmt::format("{}; choose from {} with --only, or pool them with --by ''.", problem,
                          cells::listed(labels)),
              choices);
}

void choose_conditions(const ImportOptions& options, ImportedOutputs& imported) {
  std::vector<SampleCondition>& conditions = imported.conditions;
  std::vector<bool> chosen(conditions.size(), options.only.empty());
  for (const std::string& name : options.only) {
    auto named = std::ranges::find(conditions, name, &Condition::label);
    if (named == conditions.end() && std::ranges::count(conditions, name, &Condition::prompt) == 1) {
      named = std::ranges::find(conditions, name, &Condition::prompt);
    }
    if (named == conditions.end())
      ask_for_conditions(ErrorCode::bad_request, fmt::format("There is no condition {}", cells::shown(name)),
                         conditions);
    chosen[named - conditions.begin()] = true;
  }
  if (const auto count = std::count(chosen.begin(), chosen.end(), true);
      std::cmp_greater(count, options.most_conditions)) {
    ask_for_conditions(ErrorCode::too_large,
                       fmt::format("There are {} conditions, and at most {} can be compared", count,
                                   options.most_conditions),
                       conditions);
  }
  std::vector<SampleCondition> kept;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    imported.summary.groups.push_back(
        {conditions[i].label, static_cast<int>(conditions[i].outputs.size()), chosen[i]});
    if (chosen[i]) kept.push_back(std::move(conditions[i]));
  }
  conditions = std::move(kept);
}

}  // namespace

ImportedOutputs import_outputs(std::span<const ImportFile> files, const ImportOptions& options) {
  ImportedOutputs imported;
  std::vector<std::string> file_names;
  std::size_t outputs = 0;
  for (const ImportFile& file : files) {
    std::vector<std::string> notes;
    const std::size_t outputs_before = outputs;
    try {
      for (SampleCondition& condition : read_file(file, options, imported.summary, notes)) {
        if (condition.outputs.empty()) {
          notes.push_back(fmt::format("The condition {} has no outputs.", cells::shown(condition.label)));
          continue;
        }
        outputs += condition.outputs.size();
        imported.conditions.push_back(std::move(condition));
        file_names.emplace_back(file.name);
      }
      if (outputs == outputs_before)
        throw Error(ErrorCode::bad_request, "There are no outputs; give a file with some.");
    } catch (const Error& error) {
      const std::string message = about_file(file, error.what());
      throw error.choices() != nullptr ? Error(error.code(), message, *error.choices())
                                       : Error(error.code(), message);
    }
    if (outputs > options.most_outputs) {
      throw Error(ErrorCode::too_large,
                  fmt::format("There are more outputs than the limit of {}; give a part of them.",
                              options.most_outputs));
    }
    for (const std::string& note : notes) imported.notes.push_back(about_file(file, note));
  }
  label_imported(imported.conditions, file_names);
  choose_conditions(options, imported);
  return imported;
}

}  // namespace otherwords

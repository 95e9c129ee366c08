#include "samples/import/output_import.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "core/utf8.h"
#include "request/limits.h"
#include "samples/import/grouping.h"
#include "study/design.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t longest_label_characters = 200;

struct SharedEdges {
  std::size_t start = 0;
  std::size_t end = 0;
};

// Whole words only, and none if some text would have nothing left.
SharedEdges find_shared_edges(const std::set<std::string_view>& texts) {
  std::string_view start = *texts.begin();
  std::string_view end = start;
  for (const std::string_view text : texts) {
    start = start.substr(0, std::ranges::mismatch(start, text).in1 - start.begin());
    end.remove_prefix(end.rend() - std::mismatch(end.rbegin(), end.rend(), text.rbegin(), text.rend()).first);
  }
  const SharedEdges edges{start.find_last_of(" \n") + 1,
                          end.size() - std::min(end.find_first_of(" \n"), end.size())};
  const auto is_used_up = [&](std::string_view text) { return text.size() <= edges.start + edges.end; };
  return std::ranges::any_of(texts, is_used_up) ? SharedEdges() : edges;
}

std::string value_label(const std::string& column, std::string_view value, SharedEdges edges) {
  if (value.empty() || cells::is_number(value))
    return make_visible(fmt::format("{} {}", column, value.empty() ? "(empty)" : value));
  value = value.substr(edges.start, value.size() - edges.start - edges.end);
  return make_edges_visible(shortened(value, longest_label_characters));
}

// Without their folders, where that still tells them apart.
std::vector<std::string> short_file_names(std::span<const std::string> paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths) names.push_back(std::filesystem::path(path).filename());
  if (std::set(names.begin(), names.end()).size() < std::set(paths.begin(), paths.end()).size())
    names.assign(paths.begin(), paths.end());
  for (std::string& name : names) name = name.empty() ? "outputs" : make_visible(name);
  return names;
}

// Labels each condition by what sets it apart: its file, then its values, less the words that all begin or
// end with. One that has a label keeps it. No two are equal.
void label_imported(std::span<SampleCondition> conditions, std::span<const std::string> file_names,
                    std::span<const std::string> by) {
  std::map<std::string, std::set<std::string_view>> values_of;
  for (const SampleCondition& condition : conditions) {
    for (const auto& [column, value] : condition.values) values_of[column].insert(value);
  }
  std::map<std::string, SharedEdges> edges_of;
  for (const auto& [column, values] : values_of) edges_of[column] = find_shared_edges(values);
  const std::vector<std::string> files = short_file_names(file_names);
  const bool one_file = std::ranges::count(files, files.front()) == std::ssize(files);

  std::set<std::string> taken;
  std::map<std::string, int> repeats;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    SampleCondition& condition = conditions[i];
    std::vector<std::string> parts;
    if (!one_file) {
      parts.push_back(files[i]);
      std::erase_if(condition.levels, [](const auto& level) { return level.first == "file"; });
      condition.levels.emplace_back("file", files[i]);
    }
    if (!condition.label.empty()) parts.push_back(condition.label);
    for (const auto& [column, value] : condition.values) {
      if (condition.label.empty() &&
          (values_of[column].size() > 1 || (one_file && std::ranges::count(by, column) > 0)))
        parts.push_back(value_label(column, value, edges_of[column]));
    }
    const std::string label = parts.empty() ? files[i] : fmt::to_string(fmt::join(parts, " · "));
    for (condition.label = label; !taken.insert(condition.label).second;)
      condition.label = fmt::format("{} ({})", label, ++repeats[label] + 1);
  }
}

void add_new(std::vector<std::string>& list, std::span<const std::string> items) {
  for (const std::string& item : items) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
  }
}

// What a document of samples or of trees has of use here. It need not have a graph.
struct OwnOutputs {
  struct Source : SampleCondition {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
    void visit_fields(FieldVisitor& field) {
      visit_shared_fields(field, {.may_be_imported = true});
      field("settings", settings);
      field.optional("outputs", outputs);
      field.optional("beams", outputs);
    }
  };

  std::vector<Source> conditions;

  void visit_fields(FieldVisitor& field) { field("conditions", conditions); }
};

std::vector<SampleCondition> read_own_outputs(std::string_view json) {
  if (const std::string kind = document_kind(json); kind != SamplesDocument::kind && kind != "tree")
    throw Error(ErrorCode::bad_request, "The document has no outputs; give one from sample, graph or tree.");
  auto own = read_record<OwnOutputs>(json);
  return {std::make_move_iterator(own.conditions.begin()), std::make_move_iterator(own.conditions.end())};
}

// A document of ours has its conditions already.
FileOutputs read_file(ImportFile& file, std::vector<SampleCondition>& own, std::vector<std::string>& notes) {
  std::string content = clean_content(std::exchange(file.content, {}));
  if (find_viewer_data(content)) {
    own = read_own_outputs(document_in_file(content));
    return {.summary = {.format = "document"}};
  }
  const RecordSource source =
      read_records_of(file.name, content, file.options, limits::imported_outputs, notes);
  if (is_own_document(source.whole)) {
    own = read_own_outputs(source.whole);
    return {.summary = {.format = "document"}};
  }
  return source.count == 0 ? FileOutputs()
                           : read_outputs(source, file.options, limits::imported_outputs, notes);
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
  throw Error({.code = code,
               .message = fmt::format("{}; choose from {} with --only, or pool them with --by ''.", problem,
                                      cells::listed(labels)),
               .field_name = "only",
               .cause = fmt::format("{}.", problem),
               .choices = choices});
}

void choose_conditions(std::span<const std::string> only, std::size_t most, ImportedOutputs& imported) {
  std::vector<SampleCondition>& conditions = imported.conditions;
  std::vector<bool> chosen(conditions.size(), only.empty());
  for (const std::string& name : only) {
    // Unless it is a whole label, a prompt or a part of a label keeps every condition that has it.
    const bool is_label = std::ranges::count(conditions, name, &Condition::label) > 0;
    bool is_found = false;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      const std::string& label = conditions[i].label;
      const bool is_part = conditions[i].prompt == name ||
                           (" · " + label + " · ").find(" · " + name + " · ") != std::string::npos;
      if (is_label ? label == name : is_part) chosen[i] = is_found = true;
    }
    if (!is_found)
      ask_for_conditions(ErrorCode::bad_request, fmt::format("There is no condition {}", cells::shown(name)),
                         conditions);
  }
  if (const auto count = std::count(chosen.begin(), chosen.end(), true); std::cmp_greater(count, most)) {
    ask_for_conditions(ErrorCode::too_large,
                       fmt::format("There are {} conditions, and at most {} can be compared", count, most),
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

[[noreturn]] void refuse_file(const Error& error, std::span<const ImportFile> files, std::size_t index) {
  Problem problem = error.problem();
  problem.message = about_file(files[index], problem.message);
  if (!problem.cause.empty()) problem.cause = about_file(files[index], problem.cause);
  if (problem.choices && files.size() > 1) {
    problem.message += fmt::format(R"( For this file alone, give --per-file '{{"file": {}, "{}": "…"}}'.)",
                                   index + 1, problem.choices->field);
  }
  problem.file = static_cast<int>(index + 1);
  throw Error(std::move(problem));
}

// A condition can be kept by its prompt or by the words that tell that from the others, however many there
// are.
bool names_prompts(std::span<const std::string> only, std::span<const FileOutputs> files) {
  std::set<std::string_view> prompts;
  for (const FileOutputs& file : files) {
    for (const FileOutputs::Entry& entry : file.entries)
      if (entry.output.prompt) prompts.insert(*entry.output.prompt);
  }
  const SharedEdges edges = find_shared_edges(prompts);
  return std::ranges::any_of(prompts, [&](std::string_view prompt) {
    const std::string label = value_label(files.front().prompt_name, prompt, edges);
    return std::ranges::any_of(only, [&](const std::string& name) {
      return name == prompt || name == label || name.ends_with(" · " + label);
    });
  });
}

}  // namespace

bool has_verdicts(std::span<const SampleCondition> conditions) {
  std::size_t count = 0;
  for (const SampleCondition& condition : conditions)
    count +=
        std::ranges::count_if(condition.outputs, [](const Output& each) { return each.correct.has_value(); });
  return count >= enough_items;
}

ImportedOutputs import_outputs(std::vector<ImportFile> files, std::span<const std::string> only) {
  std::vector<FileOutputs> read(files.size());
  std::vector<std::vector<SampleCondition>> conditions(files.size());
  std::vector<std::vector<std::string>> notes(files.size());
  for (std::size_t i = 0, outputs = 0; i < files.size(); ++i) {
    try {
      read[i] = read_file(files[i], conditions[i], notes[i]);
      std::size_t own = read[i].entries.size();
      for (const SampleCondition& condition : conditions[i]) own += condition.outputs.size();
      if (own == 0) throw Error(ErrorCode::bad_request, "There are no outputs; give a file with some.");
      outputs += own;
    } catch (const Error& error) {
      refuse_file(error, files, i);
    }
    if (outputs > limits::imported_outputs) {
      throw Error(ErrorCode::too_large, fmt::format("There are more outputs than the limit of {} for all the "
                                                    "files together; import a sample of them.",
                                                    limits::imported_outputs));
    }
  }

  ImportedOutputs imported;
  ImportSummary& summary = imported.summary;
  summary.items = count_items(read);
  if (summary.items && !only.empty() && names_prompts(only, read)) summary.items.reset();
  std::vector<std::string> file_names;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (conditions[i].empty()) conditions[i] = group_outputs(read[i], !summary.items, notes[i]);
    for (SampleCondition& condition : conditions[i]) {
      if (condition.outputs.empty()) {
        notes[i].push_back(fmt::format("The condition {} has no outputs.", cells::shown(condition.label)));
        continue;
      }
      imported.conditions.push_back(std::move(condition));
      file_names.emplace_back(files[i].name);
    }
    for (const std::string& note : notes[i]) imported.notes.push_back(about_file(files[i], note));
    const ImportSummary::File& file = summary.files.emplace_back(std::move(read[i].summary));
    add_new(summary.columns, file.columns);
    if (!file.column.empty()) add_new(summary.text_columns, {&file.column, 1});
    add_new(summary.by, file.by);
  }
  label_imported(imported.conditions, file_names, summary.by);
  const bool has_study = files.front().options.item_column || has_verdicts(imported.conditions);
  choose_conditions(only, has_study ? limits::study_conditions : limits::conditions, imported);
  return imported;
}

}  // namespace otherwords

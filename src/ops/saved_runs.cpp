#include "ops/saved_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"
#include "formats/document_json.h"
#include "formats/read/document_reader.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// As the user typed it, with its placeholders. An import has only its files' names and its labels.
std::string title_of(const Json& request, const Condition& first) {
  const Json own = request.value("condition", Json());
  if (own.is_array() && !own.empty() && own[0].contains("prompt")) return title_of(own[0], first);
  for (const char* key : {"prompt", "text", "file"}) {
    const Json typed = request.value(key, Json());
    if (!typed.is_array() || typed.empty()) continue;
    const Json& title = typed[0].contains("name") ? typed[0]["name"] : typed[0];
    if (title.is_string() && !title.get<std::string>().empty()) return title;
  }
  return first.prompt.empty() ? first.label : first.prompt;
}

const Field run_id_field{.name = "id", .default_json = R"("")", .help = "The run's id."};
const Field view_field{.name = "view",
                       .type = FieldType::object,
                       .default_json = "null",
                       .help = "How the page shows it, which only the page reads."};

Field version_field(std::string_view name, std::string_view help) {
  return {.name = name,
          .type = FieldType::integer,
          .default_json = "null",
          .minimum = 0,
          .maximum = 2e9,
          .help = help};
}

}  // namespace

RunSummary save_document(const Document& document, const std::string& id, const std::string& view_json,
                         const SaveBasis& basis) {
  constexpr std::size_t title_characters = 300;
  constexpr std::size_t searched_characters = 20'000;
  SavedRun run{.summary = {.id = id}, .document_json = document_json(document), .view_json = view_json};
  std::string searched;
  std::vector<std::string> models;
  std::visit(
      [&]<typename Kind>(const std::vector<Kind>& conditions) {
        run.summary.kind = Kind::kind;
        run.summary.title =
            shortened(title_of(Json::parse(document.request_json), conditions.front()), title_characters);
        for (const Condition& condition : conditions) {
          if (searched.size() < 4 * searched_characters)  // A character has at most four bytes.
            searched += fmt::format("{}\n{}\n", condition.label, condition.prompt);
          const std::string& model = condition.model.id;
          if (!model.empty() && std::ranges::count(models, model) == 0) models.push_back(model);
        }
      },
      document.conditions);
  run.summary.models = fmt::to_string(fmt::join(models, ", "));
  return save_run(run,
                  fmt::format("{}\n{}\n{}\n{}", run.summary.kind, run.summary.title, run.summary.models,
                              shortened(searched, searched_characters)),
                  basis);
}

RunSummary restore_version(const std::string& id, int version) {
  const SavedRun earlier = load_run(id, version);
  return save_document(read_document(parse_document(earlier.document_json)), id, earlier.view_json);
}

Json versions_json(const std::string& id) {
  Json versions = Json::array();
  for (const RunVersion& each : list_versions(id))
    versions.push_back({{"version", each.version},
                        {"saved_at", each.saved_at},
                        {"title", each.title},
                        {"models", each.models}});
  return {{"versions", std::move(versions)}};
}

Json run_summary_json(const RunSummary& run) {
  return {{"id", run.id},
          {"kind", run.kind},
          {"title", run.title},
          {"models", run.models},
          {"name", or_null(run.name)},
          {"pinned", run.pinned},
          {"created_at", run.created_at},
          {"updated_at", run.updated_at},
          {"version", run.version},
          {"earlier_versions", run.earlier_versions}};
}

Json history_json(HistoryQuery query) {
  const std::size_t most = query.most++;
  const std::vector<RunSummary> runs = list_runs(query);
  Json page{{"runs", Json::array()}, {"more", runs.size() > most}};
  for (const RunSummary& run : std::span(runs).first(std::min(most, runs.size())))
    page["runs"].push_back(run_summary_json(run));
  return page;
}

std::span<const Field> history_list_fields() {
  static const std::vector<Field> fields{
      {.name = "search",
       .default_json = R"("")",
       .help = "Keep the runs that have all these words in their name, prompts, labels or models."},
      {.name = "limit",
       .type = FieldType::integer,
       .default_json = "50",
       .minimum = 1,
       .maximum = 1e6,
       .help = "The most runs to list."},
      {.name = "skip",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = 1e9,
       .help = "How many to pass over first."}};
  return fields;
}

std::span<const Field> history_load_fields() {
  static const std::vector<Field> fields{run_id_field,
                                         version_field("version", "Unless you choose, the latest.")};
  return fields;
}

std::span<const Field> history_versions_fields() { return {&run_id_field, 1}; }

std::span<const Field> history_save_fields() {
  static const std::vector<Field> fields{
      {.name = "id",
       .default_json = R"("")",
       .help = "The run to give a new version, or a new id of 8 to 32 small letters and digits. Unless you "
               "choose, one "
               "is made."},
      {.name = "document", .type = FieldType::object, .default_json = "{}", .help = "Any document."},
      version_field("base",
                    "The version that this builds on, or 0 for a new run. If the run has moved on, the save "
                    "is refused."),
      {.name = "supersedes",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Do not keep the base as an earlier version, unless it was pinned or named."},
      view_field};
  return fields;
}

std::span<const Field> history_change_fields() {
  static const std::vector<Field> fields{
      run_id_field,
      {.name = "name", .default_json = "null", .help = "Empty removes its name."},
      {.name = "pinned",
       .type = FieldType::flag,
       .default_json = "null",
       .help = "Pinned runs are listed first."},
      {.name = "deleted",
       .type = FieldType::flag,
       .default_json = "null",
       .help = "False undoes a deletion of the last day."},
      version_field("restore", "Make this earlier version the latest again."),
      version_field("base", "The version that the view is of. If the run has moved on, the view is dropped."),
      view_field};
  return fields;
}

std::span<const Field> draft_fields() {
  static const std::vector<Field> fields{
      {.name = "draft",
       .type = FieldType::object,
       .default_json = "null",
       .help = "What is in the page's editor, which only the page reads."}};
  return fields;
}

}  // namespace otherwords

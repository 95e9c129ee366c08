#include "ops/saved_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/utf8.h"
#include "ops/export.h"
#include "ops/operations.h"
#include "study/wording.h"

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

std::string details_of(const Json& request, std::span<const Condition* const> conditions, bool is_complete) {
  constexpr std::size_t most_labels = 3;
  constexpr std::size_t label_characters = 40;
  std::vector<std::string> parts;
  if (!is_complete) parts.emplace_back("unfinished");
  if (conditions.size() > most_labels) {
    parts.push_back(counted(conditions.size(), "condition"));
  } else if (conditions.size() > 1) {
    std::vector<std::string> labels;
    for (const Condition* each : conditions) labels.push_back(shortened(each->label, label_characters));
    parts.push_back(fmt::to_string(fmt::join(labels, " / ")));
  }
  for (const auto& [key, noun] : {std::pair("count", "sample"), {"beams", "beam"}, {"answer", "candidate"}}) {
    const Json size = request.value(key, Json());
    if (size.is_number_unsigned()) parts.push_back(counted(size, noun));
    if (size.is_array() && !size.empty()) parts.push_back(counted(size.size(), noun));
  }
  if (const Json seed = request.value("seed", Json()); request.contains("count") && seed.is_number())
    parts.push_back("seed " + seed.dump());
  return fmt::to_string(fmt::join(parts, " · "));
}

}  // namespace

RunSummary save_document(const Document& document, const std::string& id, const JsonText& view,
                         const SaveBasis& basis) {
  constexpr std::size_t title_characters = 300;
  constexpr std::size_t searched_characters = 20'000;
  const std::vector<const Condition*> conditions = document.all_conditions();
  const Json request = Json::parse(document.request.text);
  SavedRun run{.summary = {.id = id,
                           .kind = std::string(operation_named(document.operation()).kind),
                           .title = shortened(title_of(request, *conditions.front()), title_characters),
                           .details = details_of(request, conditions, document.complete)},
               .document = {record_json(document)},
               .view = view};
  std::string searched;
  std::vector<std::string> models;
  for (const Condition* condition : conditions) {
    if (searched.size() < 4 * searched_characters)  // A character has at most four bytes.
      searched += fmt::format("{}\n{}\n", condition->label, condition->prompt);
    const std::string& model = condition->model.id;
    if (!model.empty() && std::ranges::count(models, model) == 0) models.push_back(model);
  }
  run.summary.models = fmt::to_string(fmt::join(models, ", "));
  return save_run(run,
                  fmt::format("{}\n{}\n{}\n{}", run.summary.kind, run.summary.title, run.summary.models,
                              shortened(searched, searched_characters)),
                  basis);
}

RunSummary restore_version(const std::string& id, int version) {
  const SavedRun earlier = load_run(id, version);
  return save_document(*read_document(document_in_file(earlier.document.text)), id, earlier.view);
}

HistoryPage HistoryListRequest::page() const {
  HistoryPage found{list_runs({query.search, query.skip, query.most + 1})};
  found.more = std::ssize(found.runs) > query.most;
  if (found.more) found.runs.pop_back();
  return found;
}

}  // namespace otherwords

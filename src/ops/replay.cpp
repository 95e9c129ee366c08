#include "ops/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/utf8.h"
#include "models/server_catalog.h"

namespace otherwords {
namespace {

std::vector<ModelReference> models_in(const Document& document) {
  std::vector<ModelReference> models;
  for (const Condition* each : document.all_conditions()) models.push_back(each->model);
  for (const ModelReference* helper : const_cast<Document&>(document).helper_models())
    models.push_back(*helper);
  return models;
}

// From the request, which is what would be run, whatever the conditions say.
void find_model_names(const Json& request, std::vector<std::string>& names) {
  for (const auto& [key, value] : request.items()) {
    if (key == "condition" && value.is_array()) {
      for (const Json& overrides : value) find_model_names(overrides, names);
    } else if (key.ends_with("model") || key == "embedder") {
      for (const Json& name : value) names.push_back(name);
    }
  }
}

std::optional<std::string> unregistered_url(const std::string& name, std::span<const ModelReference> models) {
  const auto address = remote::parse_model_address(name);
  if (!address) return std::nullopt;
  const auto recorded = std::ranges::find(models, name, &ModelReference::id);
  const std::string old_url = recorded != models.end() && recorded->server ? recorded->server->url : "";
  try {
    const ServerSettings server = settings_for(*address);
    return server.name.empty() || server.url != old_url ? std::optional(server.url) : std::nullopt;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found || old_url.empty()) throw;
    throw Error(
        ErrorCode::not_found,
        fmt::format("The document used the server {0} at {1}, which is not registered; if you trust that "
                    "address, add it with otherwords servers add.",
                    address->server, old_url));
  }
}

struct Place {
  std::string shown;  // conditions[0].beams[1].logprob
  std::string path;   // conditions.beams.logprob

  [[nodiscard]] Place at(std::size_t index) const { return {fmt::format("{}[{}]", shown, index), path}; }
  [[nodiscard]] Place at(const std::string& key) const {
    return path.empty() ? Place{key, key} : Place{shown + "." + key, path + "." + key};
  }
};

struct RunComparison {
  ReplayVerdict verdict;
  std::set<std::string> differing_paths;
  std::span<const std::string> ignored;

  void note_difference(const Place& place, const Json& saved, const Json& fresh) {
    constexpr std::size_t most_examples = 5;
    const auto shown = [](const Json& value) {
      return value.is_array() ? fmt::format("a list of {}", value.size()) : shortened(write_json(value), 60);
    };
    ++verdict.differences;
    differing_paths.insert(place.path);
    if (verdict.examples.size() < most_examples)
      verdict.examples.push_back(
          fmt::format("{} was {}, and is now {}", place.shown, shown(saved), shown(fresh)));
  }

  void compare(const Place& place, const Json& saved, const Json& fresh) {
    if (saved == fresh) return;
    if (saved.is_object() && fresh.is_object()) {
      for (const auto& [key, value] : saved.items()) {
        if (std::ranges::count(ignored, key) == 0 && key != "engine_version")
          compare(place.at(key), value, fresh.contains(key) ? fresh[key] : Json());
      }
    } else if (saved.is_array() && fresh.is_array() && saved.size() == fresh.size()) {
      for (std::size_t i = 0; i < saved.size(); ++i) compare(place.at(i), saved[i], fresh[i]);
    } else if (saved.is_number_float() && fresh.is_number()) {
      const double old = saved;
      const double gap = std::abs(fresh.get<double>() - old) / std::max(1.0, std::abs(old));
      if (gap > ReplayVerdict::tolerance) return note_difference(place, saved, fresh);
      verdict.largest_rounding = std::max(verdict.largest_rounding, gap);
    } else {
      note_difference(place, saved, fresh);
    }
  }
};

// Reading a document fills in the fields that its file lacks, and those say nothing of the saved run.
void keep_fields_of(const Json& file, Json& read) {
  if (file.is_array() && read.is_array() && file.size() == read.size()) {
    for (std::size_t i = 0; i < file.size(); ++i) keep_fields_of(file[i], read[i]);
  } else if (file.is_object() && read.is_object()) {
    for (auto field = read.begin(); field != read.end();) {
      if (file.contains(field.key())) {
        keep_fields_of(file[field.key()], *field);
        ++field;
      } else {
        field = read.erase(field);
      }
    }
  }
}

Json results_of(const Document& document) {
  Json json = Json::parse(record_json(document));
  for (const char* key : {"version", "request", "warnings", "warning_codes", "imported"}) json.erase(key);
  return json;
}

}  // namespace

ReplayPlan plan_replay(const Document& saved) {
  ReplayPlan plan{.request = request_of(operation_named(saved.operation()), saved.request)};
  plan.request->prepare_replay(saved);
  const std::vector<ModelReference> models = models_in(saved);
  for (const ModelReference& model : models) {
    if (model.revision && !model.server) plan.revisions[model.id] = *model.revision;
  }
  std::vector<std::string> names;
  find_model_names(Json::parse(recorded_fields(plan.request->fields()).text), names);
  for (const std::string& name : names) {
    const auto url = unregistered_url(name, models);
    if (url && std::ranges::count(plan.unregistered_urls, *url) == 0) plan.unregistered_urls.push_back(*url);
  }
  return plan;
}

ReplayVerdict compare_runs(std::string_view file, const Document& saved, const Document& fresh) {
  Json results = results_of(saved);
  keep_fields_of(Json::parse(file), results);
  RunComparison comparison;
  comparison.compare({}, results, results_of(fresh));
  comparison.verdict.corrections = corrections_at(saved, comparison.differing_paths);
  return comparison.verdict;
}

std::optional<RerunVerdict> judge_rerun(std::string_view file, const Document& fresh,
                                        std::span<const std::string> ignored) {
  const std::unique_ptr<Document> saved = read_document(file);
  RunComparison requests{.ignored = ignored};
  requests.compare({}, Json::parse(saved->request.text), Json::parse(fresh.request.text));
  if (saved->operation() != fresh.operation() || !saved->complete || !fresh.complete ||
      requests.verdict.differences > 0 || requests.verdict.largest_rounding > 0)
    return std::nullopt;

  Json before = results_of(*saved);
  keep_fields_of(Json::parse(file), before);
  Json now = results_of(fresh);
  RunComparison whole;
  whole.compare({}, before, now);
  RerunVerdict verdict;
  for (const Correction& each : corrections_at(*saved, whole.differing_paths))
    verdict.corrected.push_back(each.sentence());
  for (std::size_t i = 0; Json & condition : before["conditions"]) {
    Json& other = now["conditions"][i++];
    const Json model = std::exchange(condition["model"], nullptr);
    if (!model.is_null() && model["revision"] != other["model"]["revision"] &&
        std::ranges::count(verdict.revised, model["id"].get<std::string>()) == 0)
      verdict.revised.push_back(model["id"]);
    condition.erase("model");
    RunComparison own{.ignored = ignored};
    own.compare({}, condition, other);
    if (own.verdict.differences > 0) verdict.differing.push_back(condition["label"]);
    verdict.rounded = verdict.rounded || (own.verdict.differences == 0 && own.verdict.largest_rounding > 0);
  }
  return verdict;
}

}  // namespace otherwords

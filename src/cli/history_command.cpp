#include "cli/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>

#include "cli/settings.h"
#include "cli/user_files.h"
#include "core/utf8.h"
#include "ops/saved_runs.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string history_text(const HistoryListRequest& list) {
  const auto [runs, more] = list.page();
  if (runs.empty())
    return list.query.search.empty() ? "The history is empty. The page adds to it, and so does --save.\n"
                                     : "No run matches.\n";
  std::string text =
      fmt::format("{:<12}  {:<16}  {:<7}  {}\n", "id", "saved (UTC)", "kind", "name or prompt");
  for (const RunSummary& run : runs) {
    text += fmt::format("{:<12}  {} {}  {:<7}  {}{}{}\n", run.id, run.updated_at.substr(0, 10),
                        run.updated_at.substr(11, 5), run.kind, run.pinned ? "★ " : "",
                        make_visible(shortened(run.name.value_or(run.title), 70)),
                        run.details.empty() ? "" : " (" + make_visible(run.details) + ")");
  }
  return text + (more ? "There are more: see --limit and --search.\n" : "");
}

std::string versions_text(const std::string& id) {
  const std::vector<RunVersion> versions = list_versions(id);
  std::string text = versions.empty() ? "The run has no earlier versions.\n" : "";
  for (const RunVersion& each : versions) {
    text += fmt::format("{}@{:<4}  {} {}  {}  ({})\n", id, each.version, each.saved_at.substr(0, 10),
                        each.saved_at.substr(11, 5), make_visible(shortened(each.title, 50)),
                        make_visible(shortened(each.models, 50)));
  }
  return text;
}

// Only what an export wrote may be replaced by another.
void refuse_foreign_file(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) return;
  const Json json = Json::parse(file, nullptr, false);
  const auto is_summary = [](const Json& run) {
    return run.contains("id") && run.contains("kind") && run.contains("pinned");
  };
  if (json.is_array() ? std::all_of(json.begin(), json.end(), is_summary)
                      : json.is_object() && is_own_document(write_json(json)))
    return;
  throw Error(
      ErrorCode::bad_request,
      fmt::format("{} is not from otherwords, and the export would replace it; choose another folder.",
                  path.string()));
}

void export_runs(const std::filesystem::path& folder, const std::string& search) {
  const std::vector<RunSummary> runs = list_runs({.search = search, .most = std::numeric_limits<int>::max()});
  std::vector<std::string> names;
  for (const RunSummary& run : runs) {
    names.push_back(run.id);
    if (run.earlier_versions == 0) continue;
    for (const RunVersion& each : list_versions(run.id))
      names.push_back(fmt::format("{}@{}", run.id, each.version));
  }
  refuse_foreign_file(folder / "index.json");
  for (const std::string& name : names) refuse_foreign_file(folder / (name + ".json"));

  std::error_code shown_by_writing;
  std::filesystem::create_directories(folder, shown_by_writing);
  for (const std::string& name : names) {
    const auto [id, version] = parse_run_name(name);
    write_file(folder / (name + ".json"), load_run(id, version).document.text + "\n");
  }
  write_file(folder / "index.json", record_json(runs) + "\n");
  fmt::print(stderr, "Exported {} {}\n", runs.size(), runs.size() == 1 ? "run" : "runs");
}

struct HistorySettings : Verb {
  bool json = false;
  HistoryListRequest list;

  Fields fields() {
    return Fields{words_field("\"list\"; \"export FOLDER\", which writes each run that matches --search as "
                              "ID.json, its earlier versions as ID@N.json, and their names in index.json; "
                              "\"name ID NAME\"; \"pin ID\" or \"unpin ID\"; \"delete ID\", which \"restore "
                              "ID\" undoes for a day; \"versions ID\", which lists a run's earlier versions, "
                              "and \"restore ID@N\", which makes one the latest again."),
                  json_field(json)} +
           list.fields();
  }

  void run();
};

void HistorySettings::run() {
  if (is("list", 1))
    return write_standard_output(json ? record_json(list.page()) + "\n" : history_text(list));
  if (is("export", 2)) return export_runs(words[1], list.query.search);
  if (is("versions", 2))
    return write_standard_output(json ? record_json(RunVersions{list_versions(words[1])}) + "\n"
                                      : versions_text(words[1]));
  if (const auto [id, version] = parse_run_name(words.back()); is("restore", 2) && version) {
    restore_version(id, *version);
    return;
  }

  RunChange change;
  if (is("name", 3)) {
    change.name = words[2];
  } else if (is("pin", 2) || is("unpin", 2)) {
    change.pinned = words.front() == "pin";
  } else if (is("delete", 2) || is("restore", 2)) {
    change.deleted = words.front() == "delete";
  } else {
    throw Error(ErrorCode::bad_request,
                "That is not something that history does; see otherwords history --help.");
  }
  change_run(words[1], change);
}

}  // namespace

Command history_command() {
  return command_of<HistorySettings>(
      "history",
      "List, export or tidy the saved runs. To open one, give its id to show, continue or replay.");
}

}  // namespace otherwords

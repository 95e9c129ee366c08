#include "cli/history_command.h"

#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <nlohmann/json.hpp>

#include "cli/user_files.h"
#include "ops/saved_runs.h"
#include "text/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string history_text(HistoryQuery query) {
  const std::size_t most = query.most++;
  const std::vector<RunSummary> runs = list_runs(query);
  if (runs.empty())
    return query.search.empty() ? "The history is empty. The page adds to it, and so does --save.\n"
                                : "No run matches.\n";
  std::string text =
      fmt::format("{:<12}  {:<16}  {:<7}  {}\n", "id", "saved (UTC)", "kind", "name or prompt");
  for (const RunSummary& run : std::span(runs).first(std::min(most, runs.size()))) {
    text += fmt::format("{:<12}  {} {}  {:<7}  {}{}\n", run.id, run.updated_at.substr(0, 10),
                        run.updated_at.substr(11, 5), run.kind, run.pinned ? "★ " : "",
                        make_visible(shortened(run.name.value_or(run.title), 70)));
  }
  return text + (runs.size() > most ? "There are more: see --limit and --search.\n" : "");
}

void export_runs(const std::filesystem::path& folder, const std::string& search) {
  std::error_code shown_by_writing;
  std::filesystem::create_directories(folder, shown_by_writing);
  const std::vector<RunSummary> runs = list_runs({.search = search, .most = std::numeric_limits<int>::max()});
  Json index = Json::array();
  for (const RunSummary& run : runs) {
    write_file(folder / (run.id + ".json"), load_run(run.id).document_json + "\n");
    index.push_back(run_summary_json(run));
  }
  write_file(folder / "index.json", write_json(index) + "\n");
  fmt::print(stderr, "Exported {} {}\n", runs.size(), runs.size() == 1 ? "run" : "runs");
}

}  // namespace

Command history_command() {
  Command command{
      .name = "history",
      .summary = "List, export or tidy the saved runs. To open one, give its id to show or replay.",
      .fields = {
          {.name = "words",
           .repeated = true,
           .positional = true,
           .default_json = R"(["list"])",
           .help = "\"list\"; \"export FOLDER\", which writes each run that matches --search as ID.json, and "
                   "their "
                   "names in index.json; \"name ID NAME\"; \"pin ID\" or \"unpin ID\"; \"delete ID\", which "
                   "\"restore ID\" undoes for a day."},
          {.name = "json", .type = FieldType::flag, .default_json = "false", .help = "Print JSON."}}};
  command.fields.insert(command.fields.end(), history_list_fields().begin(), history_list_fields().end());
  return command;
}

void run_history_command(const Request& settings) {
  const std::vector<std::string> words = settings.texts("words");
  const auto is = [&](std::string_view verb, std::size_t count) {
    return words.front() == verb && words.size() == count;
  };
  if (is("list", 1)) {
    const HistoryQuery query{settings.text("search"), settings.integer("skip"), settings.integer("limit")};
    return write_standard_output(settings.flag("json") ? write_json(history_json(query)) + "\n"
                                                       : history_text(query));
  }
  if (is("export", 2)) return export_runs(words[1], settings.text("search"));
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

}  // namespace otherwords

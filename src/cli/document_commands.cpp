#include "cli/document_commands.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/document_output.h"
#include "cli/engine_settings.h"
#include "cli/interrupt.h"
#include "cli/presenters.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "formats/document_json.h"
#include "formats/read/document_reader.h"
#include "ops/export_fields.h"
#include "ops/replay.h"
#include "ops/server_checks.h"
#include "store/history.h"
#include "text/visible.h"

namespace otherwords {
namespace {

Command document_command(std::string_view name, std::string_view summary, const std::vector<Field>& own) {
  Command command{.name = name,
                  .summary = summary,
                  .fields = {{.name = "document",
                              .positional = true,
                              .default_json = R"("")",
                              .help = "A .json or .html file that otherwords wrote, - for standard input, or "
                                      "a run's id in the history."}}};
  for (const std::vector<Field>& fields : {own, output_fields(), engine_fields()})
    command.fields.insert(command.fields.end(), fields.begin(), fields.end());
  return command;
}

Json open_document(const std::string& name) {
  if (name.empty()) throw Error(ErrorCode::bad_request, "There is no document; give a file, or a run's id.");
  const bool is_file = name.find_first_of("./-") != std::string::npos || access(name.c_str(), F_OK) == 0;
  return parse_document(is_file ? read_text_file(name, limits::document_bytes)
                                : load_run(name).document_json);
}

void ask_to_contact(std::span<const std::string> urls) {
  const std::string list = make_visible(fmt::to_string(fmt::join(urls, " and ")));
  if (isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "Send this document's prompts to {}? [y/N] ", list);
    std::string answer;
    std::getline(std::cin, answer);
    if (answer == "y" || answer == "Y" || answer == "yes") return;
  }
  throw Error(
      ErrorCode::bad_request,
      fmt::format("Replaying would contact {}, which is not registered as the document has it; if you trust "
                  "that, give --allow-servers.",
                  list));
}

std::string verdict_text(const ReplayVerdict& verdict, const Document& saved) {
  if (verdict.differences == 0 && verdict.largest_rounding == 0)
    return "The result is the same, to the last bit.\n";
  if (verdict.differences == 0) {
    return fmt::format(
        "The result is the same but for rounding, of at most {:.1g}, as between two machines.\n",
        verdict.largest_rounding);
  }
  std::string text = fmt::format("The result differs in {} {}:\n", verdict.differences,
                                 verdict.differences == 1 ? "place" : "places");
  for (const std::string& example : verdict.examples) text += "  " + make_visible(example) + "\n";
  if (!saved.complete) text += "The saved run had been cut short.\n";
  if (saved.version != program_version())
    text += fmt::format("It was saved by version {}, and this is {}.\n", make_visible(saved.version),
                        program_version());
  for (const Correction& each : verdict.corrections)
    text += fmt::format("Corrected in {}: {}\n", each.version, each.says);
  return text;
}

}  // namespace

Command show_command() {
  const std::vector<Field>& of_answers = presenter_for("answers").fields;
  return document_command("show",
                          "Draw a saved document, or write it in another format. This contacts no server.",
                          {any_per_field(), *std::ranges::find(of_answers, "rank_by", &Field::name)});
}

void run_show_command(const Request& settings) {
  check_output(settings);
  const Document document = read_document(open_document(settings.text("document")));
  PoolOptions options = apply_engine_settings(settings);
  options.hub.offline = true;
  options.servers = ServerPolicy::none;
  ModelPool models(options);
  RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
  if (const StatusLine status(context); !has_destination(settings)) {
    for (const std::string& warning : document.warnings) context.warn(warning);
  }
  write_document(document, settings, context);
}

Command replay_command() {
  return document_command(
      "replay",
      "Run a saved document's request again, on the same revisions, and say whether the result is the same.",
      {{.name = "allow_servers",
        .type = FieldType::flag,
        .default_json = "false",
        .help = "Contact the servers that it names without asking, even those that you have not registered."},
       RequestBudget::field()});
}

void run_replay_command(const Request& settings) {
  check_output(settings);
  const Json file = open_document(settings.text("document"));
  const Document saved = read_document(file);
  const ReplayPlan plan = plan_replay(saved);
  if (!plan.unregistered_urls.empty() && !settings.flag("allow_servers"))
    ask_to_contact(plan.unregistered_urls);
  const Request request = plan.request.has("max_requests")
                              ? plan.request.with("max_requests", settings.value("max_requests"))
                              : plan.request;

  PoolOptions options = apply_engine_settings(settings);
  options.hub.revisions = plan.revisions;
  ModelPool models(options);
  RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
  Document fresh;
  {
    const StatusLine status(context);
    fresh = run_operation(operation_of(saved), request, context);
  }
  context.throw_if_cut_short();
  const ReplayVerdict verdict = compare_runs(file, saved, fresh);
  std::fputs(verdict_text(verdict, saved).c_str(), settings.flag("json") ? stderr : stdout);
  if (has_destination(settings)) {
    write_document(fresh, settings, context);
  } else if (settings.flag("save")) {
    save_in_history(fresh);
  }
  std::fflush(stdout);
  if (verdict.differences > 0)
    throw Error(ErrorCode::failed, "The result is not the same; to keep the new one, give -o FILE.");
}

}  // namespace otherwords

#include "cli/document_commands.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/document_output.h"
#include "cli/engine_settings.h"
#include "cli/interrupt.h"
#include "cli/open_document.h"
#include "cli/presenters.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "formats/document_json.h"
#include "formats/read/document_reader.h"
#include "ops/export_fields.h"
#include "ops/replay.h"
#include "request/server_checks.h"
#include "text/visible.h"

namespace otherwords {
namespace {

Command document_command(std::string_view name, std::string_view summary, const std::vector<Field>& own) {
  Command command{
      .name = name,
      .summary = summary,
      .fields = {{.name = "document",
                  .positional = true,
                  .default_json = R"("")",
                  .help = "A .json or .html file that otherwords wrote, - for standard input, or "
                          "a run's id in the history, with @N after it for an earlier version."}}};
  for (const std::vector<Field>& fields : {own, output_fields(), engine_fields()})
    command.fields.insert(command.fields.end(), fields.begin(), fields.end());
  return command;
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
      fmt::format("The run would contact {}, which is not registered as the document has it; if you trust "
                  "that, give --allow-servers.",
                  list));
}

std::vector<Field> rerun_fields() {
  return {
      {.name = "allow_servers",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Contact the servers that it names without asking, even those that you have not registered."},
      RequestBudget::field()};
}

// A saved document's request, ready to run on the revisions that it had.
class Rerun {
 public:
  explicit Rerun(const Request& settings)
      : file(open_document(settings.text("document"))),
        saved(read_document(file)),
        plan_(plan_replay(saved)),
        settings_(&settings) {
    check_output(settings);
  }

  // With these fields of the request set.
  Document run(Json changes) {
    if (!plan_.unregistered_urls.empty() && !settings_->flag("allow_servers"))
      ask_to_contact(plan_.unregistered_urls);
    changes["max_requests"] = settings_->value("max_requests");
    Request request = plan_.request;
    for (const auto& [name, value] : changes.items()) {
      if (request.has(name)) request = request.with(name, value);
    }
    PoolOptions options = apply_engine_settings(*settings_);
    options.hub.revisions = plan_.revisions;
    context = {.models = &models_.emplace(options), .monitor = {.stop = stop_on_interrupt()}};
    const StatusLine status(context);
    return run_operation(operation_of(saved), request, context);
  }

  Json file;
  Document saved;
  RunContext context;

 private:
  ReplayPlan plan_;
  const Request* settings_;
  std::optional<ModelPool> models_;
};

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
  const Document document = read_document(open_document(settings.text("document")));
  check_output(settings);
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

Command continue_command() {
  std::vector<Field> fields = rerun_fields();
  fields.insert(fields.begin(), {.name = "more",
                                 .type = FieldType::integer,
                                 .default_json = "0",
                                 .minimum = 0,
                                 .maximum = limits::samples,
                                 .help = "Also sample this many more outputs for each condition."});
  fields.push_back(any_per_field());
  const std::vector<Field>& of_answers = presenter_for("answers").fields;
  fields.push_back(*std::ranges::find(of_answers, "rank_by", &Field::name));
  return document_command(
      "continue",
      "Finish a run that was stopped or failed, or add outputs to it. What it has is not computed again.",
      fields);
}

void run_continue_command(const Request& settings) {
  Rerun rerun(settings);
  if (settings.integer("more") > 0 && operation_of(rerun.saved).name != "sample")
    throw Error(ErrorCode::bad_request, "Only a document of sample can get more outputs; leave out --more.");
  const Document document =
      rerun.run({{"earlier", rerun.file}, {"resume", true}, {"more", settings.integer("more")}});
  write_document(document, settings, rerun.context);
  rerun.context.throw_if_cut_short();
}

Command replay_command() {
  return document_command(
      "replay",
      "Run a saved document's request again, on the same revisions, and say whether the result is the same.",
      rerun_fields());
}

void run_replay_command(const Request& settings) {
  Rerun rerun(settings);
  const Document fresh = rerun.run(Json::object());
  rerun.context.throw_if_cut_short();
  const ReplayVerdict verdict = compare_runs(rerun.file, rerun.saved, fresh);
  if (has_destination(settings)) {
    write_document(fresh, settings, rerun.context);
  } else if (settings.flag("save")) {
    save_in_history(fresh);
  }
  std::fputs(verdict_text(verdict, rerun.saved).c_str(), settings.flag("json") ? stderr : stdout);
  std::fflush(stdout);
  if (verdict.differences > 0)
    throw Error(ErrorCode::failed, "The result is not the same; to keep the new one, give -o FILE.");
}

}  // namespace otherwords

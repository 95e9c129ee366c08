#include "cli/commands.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "cli/settings.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "ops/export.h"
#include "ops/replay.h"
#include "request/earlier.h"
#include "text/visible.h"

namespace otherwords {
namespace {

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
  for (const Correction& each : verdict.corrections) text += each.sentence() + "\n";
  return text;
}

struct DocumentSettings : OutputSettings, EngineSettings {
  std::string document;

  Fields fields_around(const Fields& own) {
    return Fields{option(&document,
                         {.name = "document",
                          .positional = true,
                          .help = "A .json or .html file that otherwords wrote, - for standard input, or a "
                                  "run's id in the history, with @N after it for an earlier version."})} +
           own + output_fields() + engine_fields();
  }
};

struct ShowSettings : DocumentSettings {
  ShowSettings() { is_of_new_run = false; }

  Fields fields() { return fields_around(any_view_fields(view)); }

  void run() const {
    const std::unique_ptr<Document> saved = read_saved_document(document);
    check_output(saved->plain_text(view).has_value());
    PoolOptions options = apply_engine_settings();
    options.hub.offline = true;
    options.servers = ServerPolicy::none;
    ModelPool models(options);
    RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
    if (const StatusLine status(context); !has_destination()) {
      for (const std::string& warning : saved->warnings) context.warn(WarningCode::unknown, "", warning);
    }
    write_document(*saved, context);
  }
};

// Runs a saved document's request on the revisions that it had.
struct RerunSettings : DocumentSettings {
  using Finish = std::function<void(const Document& fresh, RunContext& context)>;

  bool allow_servers = false;
  PromptOptions budget;  // What a run may cost is for whoever runs it to say.

  Fields rerun_fields() {
    return {option(&allow_servers, {.name = "allow_servers",
                                    .help = "Contact the servers that it names without asking, even those "
                                            "that you have not registered."}),
            budget.max_requests_field()};
  }

  void rerun(const ReplayPlan& plan, const Finish& finish) const {
    check_output(plan.request->gives_plain_text());
    if (!plan.unregistered_urls.empty() && !allow_servers) ask_to_contact(plan.unregistered_urls);
    if (auto* prompts = dynamic_cast<PromptOptions*>(plan.request.get()))
      prompts->max_requests = budget.max_requests;
    PoolOptions options = apply_engine_settings();
    options.hub.revisions = plan.revisions;
    ModelPool models(options);
    RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
    finish(*run_with_status(*plan.request, context), context);
  }
};

struct ContinueSettings : RerunSettings {
  int more = 0;

  Fields fields() {
    return fields_around(
        Fields{option(&more, {.name = "more",
                              .minimum = 0,
                              .maximum = limits::samples,
                              .help = "Also sample this many more outputs for each condition."})} +
        rerun_fields() + any_view_fields(view));
  }

  void run() const {
    std::string file = open_document(document);
    const std::unique_ptr<Document> saved = read_document(file);
    const ReplayPlan plan = plan_replay(*saved);
    if (more > 0 && saved->operation() != "sample")
      throw Error(ErrorCode::bad_request,
                  "Only a document of sample can get more outputs; leave out --more.");
    if (auto* sequel = dynamic_cast<Sequel*>(plan.request.get()))
      *sequel = {JsonText{std::move(file)}, true, more};
    rerun(plan, [&](const Document& fresh, RunContext& context) {
      write_document(fresh, context);
      context.throw_if_cut_short();
    });
  }
};

struct ReplaySettings : RerunSettings {
  Fields fields() { return fields_around(rerun_fields()); }

  void run() const {
    const std::string file = open_document(document);
    const std::unique_ptr<Document> saved = read_document(file);
    rerun(plan_replay(*saved), [&](const Document& fresh, RunContext& context) {
      context.throw_if_cut_short();
      const ReplayVerdict verdict = compare_runs(file, *saved, fresh);
      if (has_destination()) {
        write_document(fresh, context);
      } else if (save) {
        save_in_history(fresh);
      }
      std::fputs(verdict_text(verdict, *saved).c_str(), json ? stderr : stdout);
      std::fflush(stdout);
      if (verdict.differences > 0)
        throw Error(ErrorCode::failed, "The result is not the same; to keep the new one, give -o FILE.");
    });
  }
};

}  // namespace

Command show_command() {
  return command_of<ShowSettings>(
      "show", "Draw a saved document, or write it in another format. This contacts no server.");
}

Command continue_command() {
  return command_of<ContinueSettings>(
      "continue",
      "Finish a run that was stopped or failed, or add outputs to it. What it has is not computed again.");
}

Command replay_command() {
  return command_of<ReplaySettings>(
      "replay",
      "Run a saved document's request again, on the same revisions, and say whether the result is the same.");
}

}  // namespace otherwords

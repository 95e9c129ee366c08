#include "cli/operation_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/engine_settings.h"
#include "cli/interrupt.h"
#include "cli/status_line.h"
#include "cli/tree_picture.h"
#include "cli/user_files.h"
#include "formats/document_json.h"
#include "formats/tree_csv.h"

namespace otherwords {
namespace {

std::vector<Field> command_line_fields() {
  std::vector<Field> fields{
      {.name = "prompt_file",
       .repeated = true,
       .default_json = "[]",
       .help =
           "A prompt from a UTF-8 file, less one final line break, with CRLF read as LF. A file or a prompt "
           "of - is standard input."},
      {.name = "json",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Print the document as JSON."},
      {.name = "output",
       .letter = 'o',
       .default_json = R"("")",
       .help = "Write the document to this .json file, or its table to this .csv file."}};
  std::ranges::copy(engine_fields(), std::back_inserter(fields));
  return fields;
}

std::string read_prompt(const std::string& path) {
  std::string prompt = read_text_file(path);
  if (prompt.ends_with('\n')) prompt.pop_back();
  return prompt;
}

// Sorts the arguments into the operation's request and the command line's own settings.
std::pair<Request, Request> read_arguments(const Operation& operation, const Invocation& invocation) {
  Json request = Json::object();
  Json settings = Json::object();
  bool read_input = false;
  for (const auto& [field, value] : invocation.arguments) {
    if (field->name == "prompt_file" || (field->positional && value == "-")) {
      if (value == "-" && std::exchange(read_input, true)) {
        throw Error(ErrorCode::bad_request, "Standard input can be read only once; give - once.");
      }
      request["prompt"].push_back(read_prompt(value));
    } else {
      const bool in_request = std::ranges::count(operation.fields, field->name, &Field::name) > 0;
      add_argument(*field, value, in_request ? request : settings);
    }
  }
  return {Request(operation.fields, request), Request(command_line_fields(), settings)};
}

void check_output_path(const std::string& path) {
  if (!path.ends_with(".json") && !path.ends_with(".csv")) {
    throw Error(ErrorCode::bad_request,
                fmt::format("The format of {} is unknown; end its name in .json or .csv.", path));
  }
  check_writable(path);
}

std::string json_text(const Document& document) { return write_json(document_json(document)) + "\n"; }

}  // namespace

Command operation_command(const Operation& operation) {
  Command command{.name = operation.name, .summary = operation.summary, .fields = operation.fields};
  std::ranges::copy(command_line_fields(), std::back_inserter(command.fields));
  return command;
}

void run_operation_command(const Operation& operation, const Invocation& invocation) {
  const auto [request, settings] = read_arguments(operation, invocation);
  const std::string path = settings.text("output");
  if (!path.empty()) check_output_path(path);

  ModelPool models(apply_engine_settings(settings));
  RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
  Document document;
  {
    const StatusLine status(context);
    document = run_operation(operation, request, context);
  }

  const auto& trees = std::get<std::vector<TreeCondition>>(document.conditions);
  if (settings.flag("json")) write_standard_output(json_text(document));
  if (!path.empty()) write_file(path, path.ends_with(".csv") ? tree_csv(trees) : json_text(document));
  if (path.empty() && !settings.flag("json")) write_standard_output(draw_trees(trees, Terminal::of(stdout)));
  context.monitor.throw_if_stopped();  // A script must not take a part for the whole.
}

}  // namespace otherwords

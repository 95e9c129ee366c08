#include "cli/operation_command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/document_output.h"
#include "cli/engine_settings.h"
#include "cli/interrupt.h"
#include "cli/presenters.h"
#include "cli/status_line.h"
#include "cli/user_files.h"

#include "cli/open_document.h"
#include "text/built_in_lists.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

std::vector<Field> command_line_fields(const Presenter& presenter) {
  std::vector<Field> fields{
      {.name = presenter.file_field,
       .repeated = true,
       .from_file = true,
       .default_json = "[]",
       .help = "Read it from a UTF-8 file, less one final line break, with CRLF as LF. Here and in its "
               "place, - is standard input."},
      {.name = "request",
       .type = FieldType::object,
       .default_json = "{}",
       .help =
           "More options, as in a request over HTTP. This can give a file's content in place of its name."}};
  std::ranges::copy(output_fields(), std::back_inserter(fields));
  fields.insert(fields.begin() + 1, presenter.fields.begin(), presenter.fields.end());
  if (presenter.file_field.empty()) fields.erase(fields.begin());
  std::ranges::copy(engine_fields(), std::back_inserter(fields));
  return fields;
}

std::string read_prompt(const std::string& path) {
  std::string prompt = read_text_file(path);
  if (prompt.ends_with('\n')) prompt.pop_back();
  return prompt;
}

void add_fields(const Json& more, Json& request) {
  for (const auto& [name, value] : more.items()) {
    if (request.contains(name))
      throw Error(ErrorCode::bad_request,
                  fmt::format("{} is both an option and in --request; give it once.", name));
    request[name] = value;
  }
}

// Other commands take files in this place, so it is an easy slip, and its result looks like any other.
void warn_of_file_names(const Operation& operation, const Invocation& invocation, const RunContext& context) {
  const std::string option = flag_name({.name = presenter_for(operation.name).file_field});
  for (const auto& [field, value] : invocation.arguments) {
    std::error_code missing;
    if (!field->positional || field->type != FieldType::text || value.find('.') == std::string::npos ||
        !std::filesystem::is_regular_file(value, missing))
      continue;
    context.on_warning(fmt::format("{} is taken as text; to read the file of that name, put {}{} before it.",
                                   value, option, operation.name == "score" ? " or --table" : ""));
  }
}

void add_file(const Operation& operation, const Field& field, const std::string& path, Json& request) {
  const std::string positional(std::ranges::find(operation.fields, true, &Field::positional)->name);
  if (field.type == FieldType::object) {
    request[std::string(field.name)] = open_document(path);
  } else if (field.type == FieldType::file) {
    const std::string name = path == "-" ? "" : decode_lossily(path);
    request[positional].push_back({{"name", name}, {"content", read_text_file(path, limits::import_bytes)}});
  } else if (field.name == presenter_for(operation.name).file_field || field.positional) {
    request[positional].push_back(read_prompt(path));
  } else {
    // To a request, an empty content means that no file was given.
    const std::string content = read_text_file(path);
    add_argument(field, content.empty() ? "\n" : content, request);
  }
}

// Sorts the arguments into the operation's request and the command line's own settings.
std::pair<Request, Request> read_arguments(const Operation& operation, const Invocation& invocation) {
  Json request = Json::object();
  Json settings = Json::object();
  const Presenter& presenter = presenter_for(operation.name);
  bool read_input = false;
  for (const auto& [field, value] : invocation.arguments) {
    if (field->from_file || (field->positional && value == "-")) {
      if (value == "-" && std::exchange(read_input, true)) {
        throw Error(ErrorCode::bad_request, "Standard input can be read only once; give - once.");
      }
      add_file(operation, *field, value, request);
    } else if (field->type == FieldType::word_list && find_built_in_list(value) == nullptr &&
               (value == "-" || access(value.c_str(), F_OK) == 0)) {
      request["list"].push_back({{"name", std::filesystem::path(decode_lossily(value)).stem()},
                                 {"content", read_text_file(value)}});
    } else {
      const bool in_request = std::ranges::count(operation.fields, field->name, &Field::name) > 0;
      add_argument(*field, value, in_request ? request : settings);
    }
  }
  const Request own(command_line_fields(presenter), settings);
  add_fields(own.value("request"), request);
  if (presenter.economize != nullptr) presenter.economize(request, own);
  return {Request(operation.fields, request), own};
}

}  // namespace

Command operation_command(const Operation& operation) {
  Command command{.name = operation.name, .summary = operation.summary, .fields = operation.fields};
  std::ranges::copy(command_line_fields(presenter_for(operation.name)), std::back_inserter(command.fields));
  return command;
}

void run_operation_command(const Operation& operation, const Invocation& invocation) {
  const auto [request, settings] = read_arguments(operation, invocation);
  check_output(settings);
  const Presenter& presenter = presenter_for(operation.name);
  if (presenter.check != nullptr) presenter.check(request, settings);

  ModelPool models(apply_engine_settings(settings));
  RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
  Document document;
  {
    const StatusLine status(context);
    warn_of_file_names(operation, invocation, context);
    document = run_operation(operation, request, context);
  }

  write_document(document, settings, context);
  context.throw_if_cut_short();
}

}  // namespace otherwords

#include "cli/commands.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/settings.h"
#include "cli/status_line.h"
#include "cli/user_files.h"

#include "core/utf8.h"
#include "text/word_list.h"

namespace otherwords {
namespace {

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

class OperationSettings : OutputSettings, EngineSettings {
 public:
  explicit OperationSettings(const Operation& operation)
      : operation_(&operation), request_(operation.new_request()), request_fields_(request_->fields()) {}

  Fields fields() { return request_fields_ + own_fields(); }

  void run(std::span<const Argument> arguments) {
    const std::vector<FieldMember> given = read(arguments);
    check_output();
    Destination destination = output.empty() ? Destination::terminal : Destination::table;
    if (json || save || !(output.empty() || output.ends_with(".csv"))) destination = Destination::elsewhere;
    request_->prepare(view, destination, given);

    ModelPool models(apply_engine_settings());
    RunContext context{.models = &models, .monitor = {.stop = stop_on_interrupt()}};
    warn_of_file_names(arguments, context);
    write_document(*run_with_status(*request_, context), context);
    context.throw_if_cut_short();
  }

 private:
  Fields own_fields() {
    Fields file;
    if (!operation_->file_option.empty())
      file.push_back(
          option(&text_files_, {.name = operation_->file_option,
                                .from_file = true,
                                .help = "Read it from a UTF-8 file, less one final line break, with CRLF as "
                                        "LF. Here and in its place, - is standard input."}));
    const Field more = option(&more_options_, {.name = "request",
                                               .help = "More options, as in a request over HTTP. This can "
                                                       "give a file's content in place of its name."});
    return file + request_->view_fields(view) + Fields{more} + output_fields() + engine_fields();
  }

  // Other commands take files in this place, so it is an easy slip, and its result looks like any other.
  void warn_of_file_names(std::span<const Argument> arguments, RunContext& context) const {
    const StatusLine status(context);
    for (const auto& [field, value] : arguments) {
      std::error_code missing;
      if (!field->positional || field->type != FieldType::text || value.find('.') == std::string::npos ||
          !std::filesystem::is_regular_file(value, missing))
        continue;
      context.on_warning(
          {WarningCode::file_name, std::string(field->name),
           fmt::format("{} is taken as text; to read the file of that name, put {}{} before it.", value,
                       flag_name({.name = operation_->file_option}), operation_->file_hint)});
    }
  }

  void add_file(const Field& field, const std::string& path, Json& request) const {
    const std::string positional(std::ranges::find(request_fields_, true, &Field::positional)->name);
    if (field.type == FieldType::object) {
      *std::get<std::optional<JsonText>*>(field.member) = {open_document(path)};
    } else if (field.type == FieldType::file) {
      const std::string name = path == "-" ? "" : decode_lossily(path);
      request[positional].push_back(
          {{"name", name}, {"content", read_text_file(path, limits::import_bytes)}});
    } else if (field.name == operation_->file_option || field.positional) {
      request[positional].push_back(read_prompt(path));
    } else {
      // To a request, an empty content means that no file was given.
      const std::string content = read_text_file(path);
      add_argument(field, content.empty() ? "\n" : content, request);
    }
  }

  // Sorts the arguments into the request and the command line's own settings. Returns the request's members
  // that they set.
  std::vector<FieldMember> read(std::span<const Argument> arguments) {
    Json request = Json::object();
    Json settings = Json::object();
    bool read_input = false;
    for (const auto& [field, value] : arguments) {
      if (field->from_file || (field->positional && value == "-")) {
        if (value == "-" && std::exchange(read_input, true))
          throw Error(ErrorCode::bad_request, "Standard input can be read only once; give - once.");
        add_file(*field, value, request);
      } else if (field->type == FieldType::word_list && find_built_in_list(value) == nullptr &&
                 (value == "-" || access(value.c_str(), F_OK) == 0)) {
        request[std::string(field->name)].push_back(
            {{"name", std::filesystem::path(decode_lossily(value)).stem()},
             {"content", read_text_file(value)}});
      } else {
        add_argument(
            *field, value,
            std::ranges::count(request_fields_, field->member, &Field::member) > 0 ? request : settings);
      }
    }
    read_fields(own_fields(), settings);
    add_fields(Json::parse(more_options_.text), request);
    read_fields(request_fields_, request);
    std::vector<FieldMember> given;
    for (const Field& field : request_fields_) {
      if (request.contains(field.name)) given.push_back(field.member);
    }
    return given;
  }

  const Operation* operation_;
  std::unique_ptr<Request> request_;
  Fields request_fields_;
  std::vector<std::string> text_files_;
  JsonText more_options_{"{}"};
};

}  // namespace

Command operation_command(const Operation& operation) {
  const auto settings = std::make_shared<OperationSettings>(operation);
  return {operation.name, operation.summary, settings->fields(),
          std::bind_front(&OperationSettings::run, settings)};
}

}  // namespace otherwords

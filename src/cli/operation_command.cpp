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
#include "request/file_fields.h"
#include "tables/table_cells.h"
#include "text/word_list.h"

namespace otherwords {
namespace {

// A list of stimuli is easily given as one text, and then each line primes the next.
bool has_a_sentence_on_each_line(std::string_view text) {
  if (text.find('\n') == std::string_view::npos) return false;
  while (!text.empty()) {
    const std::string_view line = cells::take_line(text);
    if (!cells::is_sentence(line) || line.size() > 300) return false;
  }
  return true;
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
    check_output(request_->gives_plain_text());
    Destination destination = output.empty() ? Destination::terminal : Destination::table;
    if (json || format() == "json") destination = Destination::json;
    if (save || !(output.empty() || format() == "csv" || format() == "json"))
      destination = Destination::elsewhere;
    ViewOptions needed = view;
    if (format() == "tex" && view.per.empty()) needed.per = "cell";
    request_->prepare(needed, destination, given);

    PoolOptions options = apply_engine_settings();
    options.has_caches = !request_->reads_once();
    ModelPool models(options);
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
                                .help = "Read it from a file, less one final line break, with CRLF as "
                                        "LF. Here and in its place, - is standard input."}));
    const Field more = option(&more_options_, {.name = "request",
                                               .help = "More options, as in a request over HTTP. This can "
                                                       "give a file's content in place of its name."});
    Fields all = file + file_fields(file_options_) + request_->view_fields(view) + Fields{more} +
                 output_fields() + engine_fields();
    std::erase_if(all, [&](const Field& own) {
      return std::ranges::count(request_fields_, own.name, &Field::name) > 0;
    });
    return all;
  }

  // Other commands take files in this place, so it is an easy slip, and its result looks like any other.
  void warn_of_file_names(std::span<const Argument> arguments, RunContext& context) const {
    const StatusLine status(context);
    for (const std::string& path : files_of_sentences_) {
      context.on_warning({WarningCode::file_name, "text",
                          fmt::format("The lines of {} are read as one text, so each primes the next; to "
                                      "score each alone, give it with --table.",
                                      path)});
    }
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

  [[nodiscard]] std::string text_of(const std::string& path, FileUse use,
                                    std::size_t most_bytes = limits::text_bytes) const {
    FileOptions options = file_options_;
    options.use = use;
    options.most_bytes = most_bytes;
    return read_text_file(path, options);
  }

  void add_file(const Field& field, const std::string& path, Json& request) {
    const std::string positional(std::ranges::find(request_fields_, true, &Field::positional)->name);
    if (field.type == FieldType::object) {
      *std::get<std::optional<JsonText>*>(field.member) = {open_document(path)};
    } else if (field.type == FieldType::file) {
      // Past the JSON, which would copy a large file several times.
      std::get<std::vector<GivenFile>*>(field.member)
          ->push_back(
              {path == "-" ? "" : decode_lossily(path), text_of(path, FileUse::table, most_bytes_of(field))});
    } else if (field.type == FieldType::conversation) {
      add_argument(field, path.empty() ? "" : text_of(path, FileUse::prose) + "\n", request);
    } else if (field.name == operation_->file_option || field.positional) {
      std::string text = text_of(path, FileUse::prose);
      view.sources.push_back(source_of_file(path, text));
      if (text.ends_with('\n')) text.pop_back();
      if (!operation_->file_hint.empty() && has_a_sentence_on_each_line(text))
        files_of_sentences_.push_back(path);
      request[positional].push_back(std::move(text));
    } else {
      // To a request, an empty content means that no file was given.
      const std::string content =
          text_of(path, field.name.ends_with("table") ? FileUse::table : FileUse::list, most_bytes_of(field));
      add_argument(field, content.empty() ? "\n" : content, request);
    }
  }

  // Sorts the arguments into the request and the command line's own settings. Returns the request's members
  // that they set.
  std::vector<FieldMember> read(std::span<const Argument> arguments) {
    Json request = Json::object();
    Json settings = Json::object();
    // These may follow the files that they are about.
    const Fields reading = file_fields(file_options_);
    Json how = Json::object();
    for (const auto& [field, value] : arguments)
      if (std::ranges::count(reading, field->name, &Field::name) > 0) add_argument(*field, value, how);
    read_fields(reading, how);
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
             {"content", text_of(value, FileUse::list)}});
      } else {
        add_argument(
            *field, value,
            std::ranges::count(request_fields_, field->member, &Field::member) > 0 ? request : settings);
      }
    }
    read_fields(own_fields(), settings);
    add_fields(Json::parse(more_options_.text), request);
    for (const auto& [field, value] : arguments) {
      if (field->type == FieldType::file && request.contains(field->name))
        throw Error(ErrorCode::bad_request,
                    fmt::format("{} is both an option and in --request; give it once.", field->name));
    }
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
  FileOptions file_options_;
  std::vector<std::string> files_of_sentences_;
  JsonText more_options_{"{}"};
};

}  // namespace

Command operation_command(const Operation& operation) {
  const auto settings = std::make_shared<OperationSettings>(operation);
  return {operation.name, operation.summary, settings->fields(),
          std::bind_front(&OperationSettings::run, settings)};
}

}  // namespace otherwords

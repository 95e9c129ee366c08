#include "cli/document_output.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/presenters.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "formats/document_csv.h"
#include "formats/document_json.h"
#include "ops/export_fields.h"
#include "ops/html_export.h"
#include "ops/operations.h"
#include "ops/saved_runs.h"
#include "server/page_files.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string file_content(const Document& document, const std::string& path, const Request& settings,
                         RunContext& context) {
  if (path.ends_with(".csv"))
    return document_csv(document, settings.has("per") ? settings.text("per") : "")
        .file(settings.flag("excel"));
  if (path.ends_with(".json")) return document_json(document) + "\n";
  const StatusLine status(context);
  return export_html(document, settings.texts("keep_column"), "{}", viewer_page(), context);
}

// A run that was cut short replaces no file.
std::string free_name_beside(const std::filesystem::path& path) {
  std::filesystem::path free = path;
  for (int tries = 1; std::filesystem::is_regular_file(free); ++tries) {
    free = path;
    free.replace_extension(
        fmt::format(".partial{}{}", tries == 1 ? "" : fmt::format("-{}", tries), path.extension().string()));
  }
  if (free != path)
    fmt::print(stderr, "{} stays as it was, and the unfinished result is in {}\n",
               make_visible(path.string()), make_visible(free.string()));
  return free;
}

void write_result(const Document& document, const Request& settings, RunContext& context) {
  if (const std::string path = settings.text("output"); !path.empty()) {
    const std::string content = file_content(document, path, settings, context);
    write_file(context.failure || context.monitor.stop.stop_requested() ? free_name_beside(path) : path,
               content);
  }
  if (settings.flag("json")) write_standard_output(document_json(document) + "\n");
  if (has_destination(settings)) return;
  const Operation& operation = operation_of(document);
  const Request request = recorded_request(operation, Json::parse(document.request_json));
  write_standard_output(
      presenter_for(operation.name).picture(document, request, settings, Terminal::of(stdout)));
}

}  // namespace

std::vector<Field> output_fields() {
  return {
      {.name = "json",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Print the document as JSON."},
      {.name = "output",
       .letter = 'o',
       .default_json = R"("")",
       .help =
           "Write the document to this .json file, its table to this .csv file, or its view to this .html "
           "file, which opens anywhere."},
      {.name = "save",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Add it to the history, where the page can open it."},
      excel_field(),
      keep_column_field()};
}

void check_output(const Request& settings) {
  const std::string path = settings.text("output");
  if (path.empty()) return;
  if (path.ends_with(".svg") || path.ends_with(".png") || path.ends_with(".pdf")) {
    throw Error(ErrorCode::bad_request,
                "Figures are laid out in a browser; write an .html file, open it, and choose Export for SVG "
                "or PNG.");
  }
  if (!path.ends_with(".json") && !path.ends_with(".csv") && !path.ends_with(".html")) {
    throw Error(ErrorCode::bad_request,
                fmt::format("The format of {} is unknown; end its name in .json, .csv or .html.", path));
  }
  check_writable(path);
}

bool has_destination(const Request& settings) {
  return settings.flag("json") || !settings.text("output").empty();
}

void save_in_history(const Document& document) {
  fmt::print(stderr, "Saved in the history as {}\n", save_document(document).id);
}

void write_document(const Document& document, const Request& settings, RunContext& context) {
  // The history comes first, since a closed pipe ends the program. If it is full, the result is still
  // written.
  try {
    if (settings.flag("save")) save_in_history(document);
  } catch (const Error&) {
    write_result(document, settings, context);
    throw;
  }
  write_result(document, settings, context);
}

}  // namespace otherwords

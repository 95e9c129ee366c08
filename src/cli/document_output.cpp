#include "cli/document_output.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/presenters.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "formats/document_csv.h"
#include "formats/document_json.h"
#include "ops/html_export.h"
#include "ops/operation.h"
#include "ops/saved_runs.h"
#include "server/page_files.h"

namespace otherwords {
namespace {

std::string file_content(const Document& document, const std::string& path, const Request& settings,
                         RunContext& context) {
  if (path.ends_with(".csv"))
    return document_csv(document, settings.has("per") ? settings.text("per") : "").content();
  if (path.ends_with(".json")) return document_json(document) + "\n";
  const StatusLine status(context);
  return export_html(document, "{}", viewer_page(), context);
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
       .help = "Add it to the history, where the page can open it."}};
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
  const std::string path = settings.text("output");
  if (settings.flag("json")) write_standard_output(document_json(document) + "\n");
  if (!path.empty()) write_file(path, file_content(document, path, settings, context));
  if (!has_destination(settings)) {
    const Operation& operation = operation_of(document);
    const Request request = recorded_request(operation, Json::parse(document.request_json));
    write_standard_output(
        presenter_for(operation.name).picture(document, request, settings, Terminal::of(stdout)));
  }
  // Last, so that a full disk does not lose the result.
  if (settings.flag("save")) save_in_history(document);
}

}  // namespace otherwords

#include "server/routes.h"

#include <fmt/format.h>
#include <httplib.h>

#include <nlohmann/json.hpp>

#include "ops/export.h"
#include "ops/replay.h"
#include "ops/saved_runs.h"
#include "request/conditions.h"
#include "request/file_fields.h"
#include "score/table.h"
#include "server/connections.h"
#include "server/page_files.h"

namespace otherwords {
namespace {

Field run_id_field(std::string& id) { return option(&id, {.name = "id", .help = "The run's id."}); }

Field version_field(std::string_view name, std::optional<int>& version, std::string_view help) {
  return option(&version, {.name = name, .minimum = 0, .maximum = 2e9, .help = help});
}

Field view_field(std::optional<JsonText>& view) {
  return option(&view, {.name = "view", .help = "How the page shows it, which only the page reads."});
}

Field document_field(JsonText& document) {
  return option(&document, {.name = "document", .help = "Any document."});
}

struct HistoryLoadRequest {
  std::string id;
  std::optional<int> version;

  Fields fields() {
    return {run_id_field(id), version_field("version", version, "Unless you choose, the latest.")};
  }
};

SavedRun answer_load(HistoryLoadRequest& asked, const Call& call) {
  call.rescues->wait_for(asked.id);
  return load_run(asked.id, asked.version);
}

struct HistoryVersionsRequest {
  std::string id;

  Fields fields() { return {run_id_field(id)}; }
};

RunVersions answer_versions(HistoryVersionsRequest& asked, const Call& /*call*/) {
  return {list_versions(asked.id)};
}

struct HistorySaveRequest {
  std::string id;
  JsonText document{"{}"};
  SaveBasis basis;
  std::optional<JsonText> view;

  Fields fields() {
    return {option(&id, {.name = "id",
                         .help = "The run to give a new version, or a new id of 8 to 32 small letters and "
                                 "digits. Unless you choose, one is made."}),
            document_field(document),
            version_field("base", basis.version,
                          "The version that this builds on, or 0 for a new run. If the run has moved on, the "
                          "save is refused."),
            option(&basis.supersedes,
                   {.name = "supersedes",
                    .help = "Do not keep the base as an earlier version, unless it was pinned or named."}),
            view_field(view)};
  }
};

RunSummary answer_save(HistorySaveRequest& asked, const Call& /*call*/) {
  return save_document(*read_document(asked.document.text), asked.id, asked.view.value_or(JsonText{"{}"}),
                       asked.basis);
}

struct HistoryChangeRequest {
  std::string id;
  RunChange change;
  std::optional<int> restore;
  std::optional<JsonText> view;

  Fields fields() {
    return {run_id_field(id),
            option(&change.name, {.name = "name", .help = "Empty removes its name."}),
            option(&change.pinned, {.name = "pinned", .help = "Pinned runs are listed first."}),
            option(&change.deleted, {.name = "deleted", .help = "False undoes a deletion of the last day."}),
            version_field("restore", restore, "Make this earlier version the latest again."),
            version_field("base", change.view_version,
                          "The version that the view is of. If the run has moved on, the view is dropped."),
            view_field(view)};
  }
};

RunSummary answer_change(HistoryChangeRequest& asked, const Call& /*call*/) {
  constexpr std::size_t longest_name_bytes = 1000;
  if (asked.change.name.value_or("").size() > longest_name_bytes)
    throw Error(ErrorCode::too_large, "The name is longer than the limit of 1,000 bytes; shorten it.",
                "name");
  if (asked.restore) restore_version(asked.id, *asked.restore);
  if (asked.view) asked.change.view_json = asked.view->text;
  return change_run(asked.id, asked.change);
}

struct Draft {
  std::optional<JsonText> draft;

  Fields fields() {
    return {option(&draft,
                   {.name = "draft", .help = "What is in the page's editor, which only the page reads."})};
  }
};

void answer_draft(Draft& asked, const Call& call) {
  save_draft(asked.draft ? asked.draft->text : "null");
  call.reply("{}");
}

struct ReadRequest {
  GivenFile file;

  Fields fields() {
    return {option(&file, {.name = "file", .help = "A document, or an HTML file that holds one."})};
  }
};

void answer_read(ReadRequest& asked, const Call& call) {
  call.reply(record_json(*read_document(document_in_file(asked.file.content))));
}

// The body is the file itself, so its options are in the query.
struct FileRequest {
  std::string name = "The file";
  std::string use = "table";
  FileOptions options;

  Fields fields() {
    return Fields{
               option(&name, {.name = "name",
                              .help = "For messages. Its ending says whether a list is a spreadsheet."}),
               option(&use,
                      {.name = "use",
                       .choices = choices_of<FileUse>(),
                       .help = "A list becomes one entry on each line, and prose may not be a workbook."})} +
           file_fields(options);
  }
};

void answer_file(const Call& call) {
  if (call.request->get_header_value("Content-Type") != "application/octet-stream")
    throw Error(ErrorCode::bad_request,
                "The request is not marked as a file; send Content-Type: application/octet-stream.");
  FileRequest asked;
  Json query = Json::object();
  for (const auto& [name, value] : call.request->params) query[name] = value;
  read_fields(asked.fields(), query);
  asked.options.use = named<FileUse>(asked.use);
  asked.options.most_bytes = limits::import_bytes;
  call.response->set_header("Content-Disposition", "attachment");
  call.reply(text_of_file(asked.name, call.request->body, asked.options), "text/plain; charset=utf-8");
}

struct CommandRequest {
  std::string operation = "tree";
  JsonText request{"{}"};
  std::vector<std::string> set;

  Fields fields() {
    std::vector<std::string_view> names(operations().size());
    std::ranges::transform(operations(), names.begin(), &Operation::name);
    return {option(&operation, {.name = "operation", .choices = names, .help = "The command's name."}),
            option(&request, {.name = "request", .help = "As a document has it."}),
            option(&set, {.name = "set", .help = "A control of the picture, as in detail=3."})};
  }
};

struct CommandReply {
  std::string command;

  void visit_fields(FieldVisitor& field) {
    field.record("CommandReply");
    field("command", command, "One line for bash or zsh.");
  }
};

CommandReply answer_command(CommandRequest& asked, const Call& /*call*/) {
  return {shell_command(operation_named(asked.operation), asked.request, asked.set)};
}

struct ExportRequest : ExportOptions {
  JsonText document{"{}"};
  std::string format = "json";
  ViewOptions shown;
  JsonText view{"{}"};

  Fields fields() {
    Field per = any_view_fields(shown).front();
    per.choices.emplace_back("");
    return Fields{document_field(document),
                  option(&format,
                         {.name = "format",
                          .choices = {"json", "csv", "html", "svg", "png", "pdf", "tex", "rows", "shareable"},
                          .help = "Of the reply. rows is the CSV's table as JSON lists, with no apostrophe "
                                  "before a formula. shareable is the document as HTML holds it."}),
                  per,
                  option(&view,
                         {.name = "view", .help = "For HTML and figures, how the page shows it at first."})} +
           export_fields();
  }
};

void answer_export(ExportRequest& asked, const Call& call) {
  const std::unique_ptr<Document> document = read_document(asked.document.text);
  // The page saves the reply, and no browser should show it as ours.
  call.response->set_header("Content-Disposition", "attachment");
  if (asked.format == "json") return call.reply(record_json(*document) + "\n");
  if (asked.format == "shareable") return call.reply(record_json(*shareable(*document, asked.keep_column)));
  if (asked.format == "rows") return call.reply(document_table(*document, asked.shown.per).rows_json());
  if (asked.format == "csv")
    return call.reply(document_table(*document, asked.shown.per).file(asked.excel),
                      "text/csv; charset=utf-8");
  if (asked.format == "tex")
    return call.reply(export_latex(*document, asked.shown.per), "text/x-tex; charset=utf-8");
  const PageExport page{document.get(), &asked, asked.view, viewer_files()};
  if (is_figure_format(asked.format)) {
    // Each browser takes hundreds of megabytes.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    const char* type = asked.format == "png" ? "image/png" : "application/pdf";
    return call.reply(export_figure(page, asked.format, {}), asked.format == "svg" ? "image/svg+xml" : type);
  }
  const auto make_page = [&](const RunContext& context) { return export_html(page, context); };
  // Only merge levels need a model, and so a turn.
  call.reply(
      document->has_other_graphs() ? result_while_connected(make_page, Lane::runs, call) : make_page({}),
      "text/html; charset=utf-8");
}

struct RerunRequest {
  JsonText saved{"{}"};
  JsonText fresh{"{}"};
  std::vector<std::string> ignored;

  Fields fields() {
    return {option(&saved, {.name = "saved"}), option(&fresh, {.name = "fresh"}),
            option(&ignored, {.name = "ignored"})};
  }
};

struct RerunReply {
  std::optional<RerunVerdict> verdict;

  void visit_fields(FieldVisitor& field) { field("verdict", verdict); }
};

RerunReply answer_rerun(RerunRequest& asked, const Call& /*call*/) {
  return {judge_rerun(asked.saved.text, *read_document(asked.fresh.text), asked.ignored)};
}

struct UnitsRequest {
  JsonText document{"{}"};

  Fields fields() { return {document_field(document)}; }
};

struct UnitsReply {
  std::vector<std::string> units;

  void visit_fields(FieldVisitor& field) {
    field("units", units, "What the document's CSV can have rows for.");
  }
};

UnitsReply answer_units(UnitsRequest& asked, const Call& /*call*/) {
  UnitsReply reply;
  for (const Unit& unit : read_document(asked.document.text)->units())
    if (!unit.is_missing && !unit.is_blank) reply.units.emplace_back(unit.name);
  return reply;
}

}  // namespace

std::vector<Route> document_routes() {
  return {
      post(
          {"history/list", "List saved runs: pinned first, then the last saved first."}, "HistoryListRequest",
          +[](HistoryListRequest& asked, const Call&) { return asked.page(); }),
      post({"history/load", "Give a saved run."}, "HistoryLoadRequest", answer_load),
      post({"history/versions", "List a run's earlier versions, newest first."}, "HistoryVersionsRequest",
           answer_versions),
      post({"history/save", "Save a run. It is on the disk when the reply comes."}, "HistorySaveRequest",
           answer_save),
      post({"history/change", "Name, pin, delete or restore a run."}, "HistoryChangeRequest", answer_change),
      post({.path = "draft/save",
            .summary = "Save the editor's draft.",
            .success = plain_reply("It is on the disk.")},
           "Draft", answer_draft),
      {.path = "draft",
       .summary = "Give the editor's draft.",
       .success = json_reply("Draft"),
       .handle =
           [](const Call& call) {
             call.reply(fmt::format(R"({{"draft":{}}})", load_draft().value_or("null")));
           }},
      post({.path = "read",
            .summary = "Check a saved file, and give its document.",
            .success = json_reply("Document")},
           "ReadRequest", answer_read),
      {.path = "file",
       .summary = "Give a file's text, for a request: unpacked, decoded, and a workbook's sheet as CSV.",
       .body = request_body("FileRequest", [] { return request_schema(default_fields<FileRequest>()); }),
       .success = plain_reply("The text, in UTF-8."),
       .handle = answer_file,
       .takes_bytes = true},
      post(
          {"table", "Give a table's columns and first rows."}, "TableRequest",
          +[](TableRequest& asked, const Call&) { return outline_table(asked); }),
      post({"command", "Write a request as a shell command."}, "CommandRequest", answer_command),
      post({.path = "export",
            .summary = "Write a document as JSON, CSV, one HTML file, a figure or a LaTeX table.",
            .success = plain_reply("The file.")},
           "ExportRequest", answer_export),
      post({"page/rerun"}, "", answer_rerun),
      post({"page/units"}, "", answer_units),
      post(
          {"page/values"}, "",
          +[](TableRequest& asked, const Call&) { return value_table_names(asked.table); })};
}

}  // namespace otherwords

#include "server/document_routes.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/document_csv.h"
#include "formats/document_json.h"
#include "formats/read/document_reader.h"
#include "ops/export_fields.h"
#include "ops/html_export.h"
#include "ops/saved_runs.h"
#include "ops/shareable.h"
#include "ops/shell_command.h"
#include "score/table_outline.h"
#include "server/connections.h"
#include "server/page_files.h"

namespace otherwords {
namespace {

// `answer` returns JSON.
void add_json_route(httplib::Server& http, const char* path, std::span<const Field> fields,
                    std::string (*answer)(const Request&)) {
  http.Post(path, guarded([=](const httplib::Request& request, httplib::Response& response) {
              reply_with_json(answer(Request(fields, body_of(request))), response);
            }));
}

std::optional<int> version_in(const Request& request, const char* field) {
  return request.value(field).is_null() ? std::nullopt : std::optional(request.integer(field));
}

std::string answer_versions(const Request& request) { return write_json(versions_json(request.text("id"))); }

std::string answer_list(const Request& request) {
  return write_json(
      history_json({request.text("search"), request.integer("skip"), request.integer("limit")}));
}

std::string answer_load(const Request& request) {
  const SavedRun run = load_run(request.text("id"), version_in(request, "version"));
  return fmt::format(R"({{"run":{},"view":{},"document":{}}})", write_json(run_summary_json(run.summary)),
                     run.view_json, run.document_json);
}

std::string answer_save(const Request& request) {
  const Json& view = request.value("view");
  return write_json(run_summary_json(save_document(
      read_document(request.value("document")), request.text("id"), view.is_null() ? "{}" : write_json(view),
      {version_in(request, "base"), request.flag("supersedes")})));
}

std::string answer_change(const Request& request) {
  constexpr std::size_t longest_name_bytes = 1000;
  const auto is_given = [&](const char* field) { return !request.value(field).is_null(); };
  if (const auto version = version_in(request, "restore")) restore_version(request.text("id"), *version);
  RunChange change{.view_version = version_in(request, "base")};
  if (is_given("name")) change.name = request.text("name");
  if (is_given("pinned")) change.pinned = request.flag("pinned");
  if (is_given("deleted")) change.deleted = request.flag("deleted");
  if (is_given("view")) change.view_json = write_json(request.value("view"));
  if (change.name.value_or("").size() > longest_name_bytes)
    throw Error(ErrorCode::too_large, "The name is longer than the limit of 1,000 bytes; shorten it.");
  return write_json(run_summary_json(change_run(request.text("id"), change)));
}

std::string answer_draft(const Request& request) {
  save_draft(write_json(request.value("draft")));
  return "{}";
}

std::string answer_read(const Request& request) {
  return document_json(
      read_document(parse_document(request.value("file")["content"].get_ref<const std::string&>())));
}

std::string answer_table(const Request& request) { return write_json(outline_table(request)); }

std::string answer_command(const Request& request) {
  const Operation& operation = *std::ranges::find(operations(), request.text("operation"), &Operation::name);
  return write_json({{"command", shell_command(operation, request.value("request"))}});
}

void reply_with_export(const httplib::Request& asked, JobQueue& jobs, httplib::Response& response) {
  const Request request(export_fields(), body_of(asked));
  const Document document = read_document(request.value("document"));
  const std::string format = request.text("format");
  // The page saves the reply, and no browser should show it as ours.
  response.set_header("Content-Disposition", "attachment");
  if (format == "json") return reply_with_json(document_json(document) + "\n", response);
  if (format == "shareable")
    return reply_with_json(document_json(shareable(document, request.texts("keep_column"))), response);
  if (format == "rows")
    return reply_with_json(document_csv(document, request.text("per")).rows_json(), response);
  if (format == "csv")
    return response.set_content(document_csv(document, request.text("per")).file(request.flag("excel")),
                                "text/csv; charset=utf-8");
  const auto make = [&](const RunContext& context) {
    return export_html(document, request.texts("keep_column"), write_json(request.value("view")),
                       viewer_page(), context);
  };
  // Only merge levels need a model, and so a turn.
  response.set_content(document.graph ? result_while_connected(make, Lane::runs, jobs, asked) : make({}),
                       "text/html; charset=utf-8");
}

}  // namespace

void add_document_routes(httplib::Server& http, JobQueue& jobs, Rescues& rescues) {
  add_json_route(http, "/api/history/list", history_list_fields(), answer_list);
  http.Post("/api/history/load", guarded([&](const httplib::Request& request, httplib::Response& response) {
              const Request checked(history_load_fields(), body_of(request));
              rescues.wait_for(checked.text("id"));
              reply_with_json(answer_load(checked), response);
            }));
  add_json_route(http, "/api/history/versions", history_versions_fields(), answer_versions);
  add_json_route(http, "/api/history/save", history_save_fields(), answer_save);
  add_json_route(http, "/api/history/change", history_change_fields(), answer_change);
  add_json_route(http, "/api/draft/save", draft_fields(), answer_draft);
  add_json_route(http, "/api/read", read_fields(), answer_read);
  add_json_route(http, "/api/table", table_outline_fields(), answer_table);
  add_json_route(http, "/api/command", command_fields(), answer_command);
  http.Get("/api/draft", guarded([](const httplib::Request&, httplib::Response& response) {
             reply_with_json(fmt::format(R"({{"draft":{}}})", load_draft().value_or("null")), response);
           }));
  http.Post("/api/export", guarded([&](const httplib::Request& request, httplib::Response& response) {
              reply_with_export(request, jobs, response);
            }));
}

}  // namespace otherwords

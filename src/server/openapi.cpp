#include "server/openapi.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/document_json.h"
#include "ops/export_fields.h"
#include "ops/operations.h"
#include "ops/saved_runs.h"
#include "models/server_catalog.h"
#include "score/table_outline.h"
#include "tree/vocabulary_search.h"

namespace otherwords {
namespace {

Json list_of(const Json& items) { return {{"type", "array"}, {"items", items}}; }

Json properties_of(std::span<const Field> fields);

Json value_schema(const Field& field) {
  switch (field.type) {
    case FieldType::integer:
      return {{"type", "integer"},
              {"minimum", static_cast<std::int64_t>(field.minimum)},
              {"maximum", static_cast<std::int64_t>(field.maximum)}};
    case FieldType::number: {
      Json number{{"type", "number"}, {"minimum", field.minimum}, {"maximum", field.maximum}};
      if (field.choices.empty()) return number;
      return {{"oneOf", {number, {{"type", "string"}, {"enum", field.choices}}}}};
    }
    case FieldType::file:
      return {{"type", "object"},
              {"additionalProperties", false},
              {"properties",
               {{"name", {{"type", "string"}}},
                {"content",
                 {{"type", "string"}, {"description", "Required, but left out of a document's request."}}}}}};
    case FieldType::word_list:
      return {{"oneOf",
               {{{"type", "string"}},
                {{"type", "object"},
                 {"additionalProperties", false},
                 {"required", Json::array({"content"})},
                 {"properties", {{"name", {{"type", "string"}}}, {"content", {{"type", "string"}}}}}}}}};
    case FieldType::overrides: {
      Json properties = properties_of(field.members());
      for (Json& property : properties) property.erase("default");
      return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
    }
    case FieldType::object:
      return {{"type", "object"}, {"additionalProperties", true}};
    case FieldType::flag:
      return {{"type", "boolean"}};
    case FieldType::choice:
      return {{"type", "string"}, {"enum", field.choices}};
    case FieldType::placeholders:
      return {{"type", "object"}, {"additionalProperties", list_of({{"type", "string"}})}};
    case FieldType::token_ids:
      return list_of({{"type", "integer"}, {"minimum", 0}});
    case FieldType::text:
      break;
  }
  return {{"type", "string"}};
}

Json properties_of(std::span<const Field> fields) {
  Json properties;
  for (const Field& field : fields) {
    Json property = field.repeated ? list_of(value_schema(field)) : value_schema(field);
    if (field.default_json == "null") property["type"] = Json::array({property["type"], "null"});
    property["description"] = field.help;
    if (field.positional) property["x-positional"] = true;
    if (!field.recorded) property["x-unrecorded"] = true;
    if (field.from_file) property["x-file-content"] = true;
    property["default"] = Json::parse(field.default_json);
    properties[std::string(field.name)] = property;
  }
  return properties;
}

Json request_schema(std::span<const Field> fields) {
  return {{"type", "object"},
          {"description",
           "Every field is optional, and a single value may stand for a list of one. In a document, all "
           "fields are present but those marked x-unrecorded."},
          {"additionalProperties", false},
          {"properties", properties_of(fields)}};
}

Json body(std::string_view schema) {
  return {{"schema", {{"$ref", fmt::format("#/components/schemas/{}", schema)}}}};
}

Json route(std::string_view name, std::string_view summary, std::string_view request, const Json& success) {
  const Json failure{{"description", "The request failed."},
                     {"content", {{"application/json", body("ErrorReply")}}}};
  return {{"post",
           {{"operationId", name},
            {"summary", summary},
            {"requestBody", {{"required", true}, {"content", {{"application/json", body(request)}}}}},
            {"responses", {{"200", success}, {"default", failure}}}}}};
}

Json json_reply(std::string_view schema) {
  return {{"description", "The result."}, {"content", {{"application/json", body(schema)}}}};
}

Json listing(std::string_view name, std::string_view summary, std::string_view schema) {
  return {
      {"get", {{"operationId", name}, {"summary", summary}, {"responses", {{"200", json_reply(schema)}}}}}};
}

void add_document_paths(Json& api) {
  const auto add = [&](std::string path, const std::string& schema, std::span<const Field> fields,
                       std::string_view summary, const Json& success) {
    api["components"]["schemas"][schema] = request_schema(fields);
    Json& item = api["paths"]["/api/" + path];
    std::ranges::replace(path, '/', '_');
    item = route(path, summary, schema, success);
  };
  add("history/list", "HistoryListRequest", history_list_fields(),
      "List saved runs: pinned first, then the last saved first.", json_reply("HistoryPage"));
  add("history/load", "HistoryLoadRequest", history_load_fields(), "Give a saved run.",
      json_reply("SavedRun"));
  add("history/versions", "HistoryVersionsRequest", history_versions_fields(),
      "List a run's earlier versions, newest first.", json_reply("RunVersions"));
  add("history/save", "HistorySaveRequest", history_save_fields(),
      "Save a run. It is on the disk when the reply comes.", json_reply("RunSummary"));
  add("history/change", "HistoryChangeRequest", history_change_fields(),
      "Name, pin, delete or restore a run.", json_reply("RunSummary"));
  add("draft/save", "Draft", draft_fields(), "Save the editor's draft.",
      {{"description", "It is on the disk."}});
  add("read", "ReadRequest", read_fields(), "Check a saved file, and give its document.",
      json_reply("Document"));
  add("table", "TableRequest", table_outline_fields(), "Give a table's columns and first rows.",
      json_reply("TableOutline"));
  add("command", "CommandRequest", command_fields(), "Write a request as a shell command.",
      json_reply("CommandReply"));
  add("export", "ExportRequest", export_fields(), "Write a document as JSON, CSV or one HTML file.",
      {{"description", "The file."}});
  api["paths"]["/api/draft"] = listing("draft", "Give the editor's draft.", "Draft");
}

}  // namespace

std::string openapi_json() {
  Json api{{"openapi", "3.1.0"},
           {"info", {{"title", "otherwords"}, {"version", program_version()}}},
           {"paths", Json::object()},
           {"components", {{"schemas", Json::parse(schemas_json())}}}};
  for (const Operation& operation : operations()) {
    const std::string schema(operation.schema);
    api["components"]["schemas"][schema + "Request"] = request_schema(operation.fields);
    api["paths"][fmt::format("/api/{}", operation.name)] =
        route(operation.name, operation.summary, schema + "Request",
              {{"description",
                "The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes."},
               {"content",
                {{"application/json", body(schema + "Document")},
                 {"application/x-ndjson", body(schema + "Event")}}}});
  }
  api["paths"]["/api/stop"] =
      route("stop", "End a streamed run, which then sends what it has.", "StopRequest",
            {{"description", "The run will end, or has ended already."}});
  api["components"]["schemas"]["VocabularyRequest"] = request_schema(vocabulary_fields());
  api["paths"]["/api/vocabulary"] = route("vocabulary", "Search the whole vocabulary for next tokens.",
                                          "VocabularyRequest", json_reply("VocabularyReply"));
  api["paths"]["/api/models"] =
      listing("models", "List the suggested and cached models, without using the network.", "ModelList");
  api["paths"]["/api/servers"] = listing(
      "servers", "List the registered servers and the presets, without contacting any.", "ServerList");
  api["components"]["schemas"]["ServerRequest"] = request_schema(server_fields());
  api["components"]["schemas"]["ServerNameRequest"] = request_schema(server_name_fields());
  api["paths"]["/api/servers/add"] = route("add_server", "Register a server, and list its models.",
                                           "ServerRequest", json_reply("ServerList"));
  api["paths"]["/api/servers/probe"] =
      route("probe_server", "List a server's models anew or, for server:model, try what it can do.",
            "ServerNameRequest", json_reply("ServerList"));
  api["paths"]["/api/servers/remove"] =
      route("remove_server", "Forget a server.", "ServerNameRequest", json_reply("ServerList"));
  add_document_paths(api);
  api["paths"]["/api/lists"] = listing("lists", "Give the built-in word lists.", "WordLists");
  return api.dump(2) + "\n";
}

}  // namespace otherwords

#include "server/routes.h"

#include <httplib.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "ops/export.h"

namespace otherwords {
namespace {

int http_status(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_request:
      return 400;
    case ErrorCode::forbidden:
      return 403;
    case ErrorCode::not_found:
      return 404;
    case ErrorCode::cancelled:
    case ErrorCode::conflict:
      return 409;
    case ErrorCode::too_large:
      return 413;
    case ErrorCode::unsupported:
    case ErrorCode::damaged_file:
      return 422;
    case ErrorCode::network:
      return 502;
    case ErrorCode::busy:
      return 503;
    case ErrorCode::failed:
      break;
  }
  return 500;
}

std::vector<Route> all_routes() {
  std::vector<Route> all = run_routes();
  for (const std::vector<Route>& more : {model_routes(), document_routes()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

Json json_content(const Json& schema) { return {{"application/json", {{"schema", schema}}}}; }

Json describe_route(const Route& route, Json& schemas) {
  std::string id = route.id.empty() ? route.path : std::string(route.id);
  std::ranges::replace(id, '/', '_');
  Json item{{"operationId", id}, {"summary", route.summary}};
  if (route.body) item["requestBody"] = {{"required", true}, {"content", json_content(route.body(schemas))}};
  if (route.takes_bytes) {
    item["parameters"] = {
        {{"name", "options"}, {"in", "query"}, {"explode", true}, {"schema", route.body(schemas)}}};
    item["requestBody"]["content"] = {{"application/octet-stream", Json::object()}};
  }
  item["responses"]["200"] = route.success(schemas);
  if (route.body)
    item["responses"]["default"] = {{"description", "The request failed."},
                                    {"content", json_content(add_schemas(visit_blank<ErrorReply>, schemas))}};
  return {{route.body ? "post" : "get", item}};
}

}  // namespace

void Call::read(const Fields& fields) const {
  if (!request->get_header_value("Content-Type").starts_with("application/json")) {
    throw Error(ErrorCode::bad_request,
                "The request is not marked as JSON; send Content-Type: application/json.");
  }
  read_fields_in_text(fields, request->body);
}

void Call::reply(std::string body, const char* type) const {
  response->set_content("", type);
  response->body = std::move(body);
}

void reply_with_error(const Error& error, httplib::Response& response) {
  response.status = http_status(error.code());
  response.set_content(record_json(ErrorReply{error.problem()}), "application/json");
}

Describe json_reply(Visit record) {
  return [record = std::move(record)](Json& schemas) -> Json {
    return {{"description", "The result."}, {"content", json_content(add_schemas(record, schemas))}};
  };
}

Describe json_reply(std::string_view schema) {
  return [schema](Json&) -> Json {
    return {{"description", "The result."}, {"content", json_content(schema_reference(schema))}};
  };
}

Describe plain_reply(std::string_view description) {
  return [description](Json&) -> Json { return {{"description", description}}; };
}

Describe request_body(std::string schema, std::function<Json()> describe) {
  return [schema = std::move(schema), describe = std::move(describe)](Json& schemas) {
    schemas[schema] = describe();
    return schema_reference(schema);
  };
}

void add_routes(httplib::Server& http, const Services& services) {
  for (const Route& route : all_routes()) {
    const httplib::Server::Handler handler =
        [services, handle = route.handle](const httplib::Request& request, httplib::Response& response) {
          try {
            handle({services, &request, &response});
          } catch (const std::exception& exception) {
            reply_with_error(as_error(exception), response);
          }
        };
    route.body ? http.Post("/api/" + route.path, handler) : http.Get("/api/" + route.path, handler);
  }
  http.Get("/api/openapi.json", [](const httplib::Request&, httplib::Response& response) {
    response.set_content(openapi_json(), "application/json");
  });
}

std::string openapi_json() {
  Json paths = Json::object();
  Json schemas = Json::object();
  for (const Route& route : all_routes()) {
    if (!route.summary.empty()) paths["/api/" + route.path] = describe_route(route, schemas);
  }
  add_schemas(visit_blank<ViewerData>, schemas);
  Json documents = Json::array();
  std::vector<std::string_view> kinds;
  for (const Operation& operation : operations()) {
    // One that gives another's kind of document has no schema for it.
    if (const std::string name = std::string(operation.schema) + "Document"; schemas.contains(name))
      documents.push_back(schema_reference(name));
    if (std::ranges::count(kinds, operation.kind) == 0) kinds.push_back(operation.kind);
  }
  schemas["Document"] = {{"description", "Any kind of document."}, {"oneOf", documents}};
  schemas["RunSummary"]["properties"]["kind"]["enum"] = kinds;
  const Json api{{"openapi", "3.1.0"},
                 {"info", {{"title", "otherwords"}, {"version", program_version()}}},
                 {"paths", paths},
                 {"components", {{"schemas", schemas}}}};
  return api.dump(2) + "\n";
}

}  // namespace otherwords

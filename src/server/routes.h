#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ops/job_queue.h"
#include "record/schema.h"
#include "server/rescues.h"

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

// The table of routes, from which both the handlers and the OpenAPI file come.
namespace otherwords {

// What the routes share while the server runs.
struct Services {
  JobQueue* jobs = nullptr;
  Rescues* rescues = nullptr;
  std::span<const std::string> folders;
  ServerPolicy servers = ServerPolicy::any;
  const PoolOptions* models = nullptr;
};

// One request, on its own thread.
struct Call : Services {
  const httplib::Request* request = nullptr;
  httplib::Response* response = nullptr;

  void read(const Fields& fields) const;
  void reply(std::string body, const char* type = "application/json") const;
};

// Gives a part of the OpenAPI file, and adds the schemas that it names.
using Describe = std::function<Json(Json& schemas)>;

struct Route {
  std::string path;  // After /api/.
  // Empty for a route that only our page uses, which is left out of the OpenAPI file.
  std::string_view summary;
  std::string_view id;  // Unless given, the path with underscores.
  Describe body;        // The schema of a POST's body. Empty for a GET.
  Describe success;
  std::function<void(const Call&)> handle;
  bool takes_bytes = false;  // Then `body` describes its query.
};

// The table's three parts.
[[nodiscard]] std::vector<Route> run_routes();
[[nodiscard]] std::vector<Route> document_routes();
[[nodiscard]] std::vector<Route> model_routes();

void add_routes(httplib::Server& http, const Services& services);
[[nodiscard]] std::string openapi_json();

struct ErrorReply {
  Problem error;

  void visit_fields(FieldVisitor& field) {
    field.record("ErrorReply", "The body of a reply that is not 200.");
    field("error", error);
  }
};

void reply_with_error(const Error& error, httplib::Response& response);

[[nodiscard]] Describe json_reply(Visit record);
[[nodiscard]] Describe json_reply(std::string_view schema);
[[nodiscard]] Describe plain_reply(std::string_view description);
[[nodiscard]] Describe request_body(std::string schema, std::function<Json()> describe);

// A GET whose reply is the record that `answer` returns.
template <typename Reply>
[[nodiscard]] Route get(Route route, Reply (*answer)(const Call&)) {
  route.success = json_reply(visit_blank<Reply>);
  route.handle = [answer](const Call& call) { call.reply(record_json(answer(call))); };
  return route;
}

// The same for a POST. If `answer` returns nothing, it replies by itself, and the route says with what.
template <typename Reply, typename Asked>
[[nodiscard]] Route post(Route route, std::string schema, Reply (*answer)(Asked&, const Call&)) {
  if (!route.body)
    route.body = request_body(std::move(schema), [] { return request_schema(default_fields<Asked>()); });
  if constexpr (!std::is_void_v<Reply>) route.success = json_reply(visit_blank<Reply>);
  route.handle = [answer](const Call& call) {
    Asked asked;
    call.read(asked.fields());
    if constexpr (std::is_void_v<Reply>) {
      answer(asked, call);
    } else {
      call.reply(record_json(answer(asked, call)));
    }
  };
  return route;
}

}  // namespace otherwords

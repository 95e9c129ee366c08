#include "server/server_routes.h"

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "models/server_catalog.h"

namespace otherwords {
namespace {

// Each replies with all the servers as they then are.
void add_change(httplib::Server& http, const std::string& verb, std::span<const Field> fields,
                void (*change)(const Request&, const Monitor&)) {
  http.Post("/api/servers/" + verb,
            guarded([=](const httplib::Request& request, httplib::Response& response) {
              std::vector<std::string> warnings;
              change(Request(fields, body_of(request)),
                     {.warn = [&](const std::string& text) { warnings.push_back(text); }});
              Json list = servers_json();
              list["warnings"] = warnings;
              reply_with_json(write_json(list), response);
            }));
}

}  // namespace

void add_server_routes(httplib::Server& http, ServerPolicy policy) {
  http.Get("/api/servers", guarded([](const httplib::Request&, httplib::Response& response) {
             reply_with_json(write_json(servers_json()), response);
           }));
  if (policy != ServerPolicy::any) {
    http.Post("/api/servers/.*", guarded([](const httplib::Request&, httplib::Response&) {
                throw Error(ErrorCode::forbidden,
                            "A shared otherwords takes no changes to its servers; make them with otherwords "
                            "servers on its machine.");
              }));
    return;
  }
  add_change(http, "add", server_fields(), [](const Request& request, const Monitor& monitor) {
    add_server(request, KeyVariables::own_only, monitor);
  });
  add_change(http, "probe", server_name_fields(), [](const Request& request, const Monitor& monitor) {
    probe_server(request.text("name"), monitor);
  });
  add_change(http, "remove", server_name_fields(),
             [](const Request& request, const Monitor&) { remove_server(request.text("name")); });
}

}  // namespace otherwords

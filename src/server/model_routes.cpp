#include "server/routes.h"

#include "models/model_catalog.h"
#include "ops/server_request.h"
#include "request/word_lists.h"

namespace otherwords {
namespace {

// Gives all the servers as they then are.
ServerList change_servers(const Call& call, const std::function<void(const Monitor&)>& change) {
  if (call.servers != ServerPolicy::any) {
    throw Error(ErrorCode::forbidden,
                "A shared otherwords takes no changes to its servers; make them with otherwords servers on "
                "its machine.");
  }
  std::vector<std::string> warnings;
  change({.warn = [&](const Warning& warning) { warnings.push_back(warning.text); }});
  ServerList list = list_servers();
  list.warnings = warnings;
  return list;
}

ServerList answer_add(ServerRequest& asked, const Call& call) {
  return change_servers(call, [&](const Monitor& monitor) { asked.add(KeyVariables::own_only, monitor); });
}

ServerList answer_probe(ServerNameRequest& asked, const Call& call) {
  return change_servers(call, [&](const Monitor& monitor) { probe_server(asked.server.name, monitor); });
}

ServerList answer_remove(ServerNameRequest& asked, const Call& call) {
  return change_servers(call, [&](const Monitor&) { remove_server(asked.server.name); });
}

struct ModelRequest {
  std::string model;

  Fields fields() {
    return {option(&model, {.name = "model", .help = "A Hub id, a folder or a GGUF file."})};
  }
};

ModelEntry answer_describe(ModelRequest& asked, const Call& call) {
  return look_up_model({asked.model, call.models->hub, call.models->usual});
}

}  // namespace

std::vector<Route> model_routes() {
  return {get(
              {"models", "List the suggested and cached models, without using the network."},
              +[](const Call& call) { return ModelList{list_models(call.folders, call.models->usual)}; }),
          post({"models/describe",
                "Say who would run a model, and whether it fits. Fetches only its small files."},
               "ModelRequest", answer_describe),
          get(
              {"servers", "List the registered servers and the presets, without contacting any."},
              +[](const Call&) { return list_servers(); }),
          post({"servers/add", "Register a server, and list its models.", "add_server"}, "ServerRequest",
               answer_add),
          post({"servers/probe", "List a server's models anew or, for server:model, try what it can do.",
                "probe_server"},
               "ServerNameRequest", answer_probe),
          post({"servers/remove", "Forget a server.", "remove_server"}, "ServerNameRequest", answer_remove),
          get({"lists", "Give the built-in word lists."}, +[](const Call&) { return BuiltInLists(); })};
}

}  // namespace otherwords

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "remote/address.h"
#include "remote/remote_model.h"

// The registered servers, as `otherwords servers` and its routes show and change them.
namespace otherwords {

NAMED_ENUM(View, text, tree, samples, answers)

// Why the view cannot work with this form of prompt, and what to do: a sentence that lacks its subject.
[[nodiscard]] std::optional<std::string> find_obstacle(const ServerFacts& server, View view, bool chat);

struct Obstacles {
  std::vector<std::optional<std::string>> by_view = decltype(by_view)(names_of(View()).size());

  void visit_fields(FieldVisitor& field) {
    field.record("Obstacles", "Why each view cannot work, in a sentence. Null where it can.");
    for (std::size_t i = 0; i < by_view.size(); ++i) field(names_of(View())[i], by_view[i]);
  }
};

struct ServerModel {
  std::string id;
  std::optional<ServerFacts> server;
  std::optional<Obstacles> obstacles;

  void visit_fields(FieldVisitor& field) {
    field.record("ServerModel");
    field("id", id, "What to give as `model`.");
    field("server", server, "From the last probe. Null before the first.");
    field("obstacles", obstacles, "Null before the first probe.");
  }
};

struct ServerEntry {
  ServerSettings settings;
  std::optional<std::string> kind;
  std::vector<ServerModel> models;

  [[nodiscard]] bool key_is_set() const { return std::getenv(settings.key_variable.c_str()) != nullptr; }

  void visit_fields(FieldVisitor& field) {
    field.record("ServerEntry");
    field("name", settings.name);
    field("url", settings.url);
    field.derived("key_env", settings.key_variable.empty() ? nullptr : &settings.key_variable,
                  "The environment variable that holds its key.");
    field.derived("key_is_set", key_is_set());
    field("parallel", settings.parallel);
    field("timeout", settings.timeout_seconds, "In seconds.");
    field("hosted", settings.hosted, "Null leaves it to the probe.");
    field("kind", kind, "As in `ServerFacts`. Null until it has answered.");
    field("models", models);
  }
};

struct ServerPreset : remote::Preset {
  void visit_fields(FieldVisitor& field) {
    field.record("ServerPreset");
    field.derived("name", name);
    field.derived("url", url);
    field.derived("key_env", key_variable.empty() ? nullptr : &key_variable);
  }
};

struct ServerList {
  std::vector<ServerEntry> servers;
  std::vector<ServerPreset> presets;
  std::optional<std::vector<std::string>> warnings;

  void visit_fields(FieldVisitor& field) {
    field.record("ServerList");
    field("servers", servers);
    field("presets", presets);
    field.optional("warnings", warnings, "About the change that was asked for.");
  }
};

// Contacts no server.
[[nodiscard]] ServerList list_servers();

// A URL that is registered has that server's settings and key.
[[nodiscard]] ServerSettings settings_for(const remote::ModelAddress& address);

// Records what the probe found.
[[nodiscard]] std::unique_ptr<RemoteModel> connect_to_model(const ServerSettings& server,
                                                            const std::string& model, const std::string& id,
                                                            const Monitor& monitor);

// Whoever can reach the HTTP interface must not be able to send any variable to any host.
enum class KeyVariables : std::uint8_t { any, own_only };

// Without a URL, it is the preset of its name. A server that cannot be reached is registered all the same,
// with a warning.
void add_server(ServerSettings server, KeyVariables allowed, const Monitor& monitor);

void remove_server(const std::string& name);

// For a server's name, lists its models anew. For a model, as `server:model` or `URL#model`, tries what it
// can do; so too for a server that has only one.
std::optional<ServerModel> probe_server(const std::string& name, const Monitor& monitor);

}  // namespace otherwords

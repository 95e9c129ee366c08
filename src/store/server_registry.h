#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/servers.h"

namespace otherwords {

struct RegisteredServer {
  struct Model {
    std::string name;
    std::optional<std::string> facts_json;  // From its last probe.
  };

  ServerSettings settings;
  std::optional<std::string> kind;  // Known once it has answered.
  std::vector<Model> models;
};

[[nodiscard]] std::vector<RegisteredServer> registered_servers();

// Takes the place of any server of that name.
void register_server(const ServerSettings& server);
// False if there is none.
bool unregister_server(const std::string& name);

// Both do nothing for a server that is not registered.
void record_models(const std::string& server, const std::string& kind, std::span<const std::string> names);
void record_probe(const std::string& server, const ServerFacts& facts, const std::string& facts_json);

}  // namespace otherwords

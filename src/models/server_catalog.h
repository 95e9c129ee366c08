#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "record/json.h"
#include "request/request.h"
#include "remote/address.h"
#include "remote/remote_model.h"

// The registered servers, as `otherwords servers` and its routes show and change them.
namespace otherwords {

// A URL that is registered has that server's settings and key.
[[nodiscard]] ServerSettings settings_for(const remote::ModelAddress& address);

// Records what the probe found.
[[nodiscard]] std::unique_ptr<RemoteModel> connect_to_model(const ServerSettings& server,
                                                            const std::string& model, const std::string& id,
                                                            const Monitor& monitor);

// `ServerList` of schemas.json. Contacts no server.
[[nodiscard]] Json servers_json();

// `name`, `url` and the settings.
[[nodiscard]] std::span<const Field> server_fields();
[[nodiscard]] std::span<const Field> server_name_fields();

// Whoever can reach the HTTP interface must not be able to send any variable to any host.
enum class KeyVariables : std::uint8_t { any, own_only };

// A server that cannot be reached is registered all the same, with a warning.
void add_server(const Request& request, KeyVariables allowed, const Monitor& monitor);
void remove_server(const std::string& name);

// For a server's name, lists its models anew. For a model, as `server:model` or `URL#model`, gives its
// `ServerModel` of schemas.json; so too for a server that has only one.
Json probe_server(const std::string& name, const Monitor& monitor);

}  // namespace otherwords

#include "models/server_catalog.h"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "record/json.h"
#include "store/server_registry.h"
#include "text/pattern.h"

namespace otherwords {
namespace {

std::optional<std::string> find_own_obstacle(const PromptAbilities& can, View view, bool chat) {
  if (!can.accepted) return chat ? "has no chat template" : "takes only chat messages";
  if (view == View::samples) return std::nullopt;
  if (can.top_k == 0) return "gives no log-probabilities";
  if (view != View::tree) return can.scores ? std::nullopt : std::optional("cannot score a given text");
  if (can.continues) return std::nullopt;
  return chat ? "cannot continue a reply that has begun, as a branch must"
              : "cannot continue a text as it stands";
}

ServerModel server_model(const std::string& id, const ServerFacts& facts) {
  Obstacles obstacles;
  for (std::size_t i = 0; i < obstacles.by_view.size(); ++i) {
    const auto view = static_cast<View>(i);
    const auto obstacle = find_obstacle(facts, view, false);
    if (obstacle && (view == View::text || find_obstacle(facts, view, true)))
      obstacles.by_view[i] = "It " + *obstacle;
  }
  return {id, facts, obstacles};
}

void check_key_variable(const ServerSettings& server, KeyVariables allowed) {
  const std::string& variable = server.key_variable;
  if (variable.empty()) return;
  // The message must not repeat it, since it may be the key itself.
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  const bool is_capitals = std::ranges::none_of(variable, [](unsigned char c) { return std::islower(c); });
  if (!std::ranges::all_of(variable, is_plain) ||
      (!is_capitals && std::getenv(variable.c_str()) == nullptr)) {
    throw Error(
        ErrorCode::bad_request,
        "That is not the name of an environment variable; give a name such as OTHERWORDS_LAB_KEY, and "
        "never the key itself.",
        "key_env");
  }
  const remote::Preset* preset = remote::preset_at(server.url);
  if (allowed == KeyVariables::any || variable.starts_with("OTHERWORDS_") ||
      (preset != nullptr && preset->key_variable == variable))
    return;
  throw Error(
      ErrorCode::forbidden,
      "From the page, a key's variable must be a preset's own or begin with OTHERWORDS_; register any "
      "other with otherwords servers add.",
      "key_env");
}

void complete_settings(ServerSettings& server) {
  if (!is_server_name(server.name)) {
    throw Error(ErrorCode::bad_request,
                "That cannot be a server's name; use up to 40 letters, digits, hyphens and underscores.",
                "name");
  }
  const remote::Preset* preset = remote::preset_named(server.name);
  if (server.url.empty() && preset == nullptr) {
    std::vector<std::string_view> names(remote::presets().size());
    std::ranges::transform(remote::presets(), names.begin(), &remote::Preset::name);
    throw Error(ErrorCode::bad_request, fmt::format("{} has no URL; give one, or name a preset: {}.",
                                                    server.name, fmt::join(names, ", ")));
  }
  server.url = remote::checked_url(server.url.empty() ? std::string(preset->url) : server.url);
  // By the URL and not the name, so that a service's key goes nowhere else unasked.
  if (const remote::Preset* at = remote::preset_at(server.url); at != nullptr && server.key_variable.empty())
    server.key_variable = at->key_variable;
}

}  // namespace

std::optional<std::string> find_obstacle(const ServerFacts& server, View view, bool chat) {
  const auto obstacle = find_own_obstacle(chat ? server.chat : server.text, view, chat);
  if (!obstacle) return std::nullopt;
  const PromptAbilities& other = chat ? server.text : server.chat;
  const auto others_obstacle = find_own_obstacle(other, view, !chat);
  if (!others_obstacle) return fmt::format("{}; set chat to {}.", *obstacle, chat ? "off" : "on");
  const bool has_this_form = (chat ? server.chat : server.text).accepted;
  return fmt::format(
      "{}; draw samples from it, or use a local model or a server such as vLLM or llama-server.",
      has_this_form ? *obstacle : others_obstacle.value_or(*obstacle));
}

ServerList list_servers() {
  ServerList list;
  for (const auto& [settings, kind, models] : registered_servers()) {
    ServerEntry& entry = list.servers.emplace_back(ServerEntry{settings, kind});
    for (const auto& [name, facts] : models) {
      const std::string id = settings.name + ":" + name;
      entry.models.push_back(facts ? server_model(id, read_record<ServerFacts>(*facts)) : ServerModel{id});
    }
  }
  for (const remote::Preset& preset : remote::presets()) list.presets.push_back({preset});
  return list;
}

ServerSettings settings_for(const remote::ModelAddress& address) {
  for (const RegisteredServer& server : registered_servers()) {
    if (server.settings.name == address.server || server.settings.url == address.url) return server.settings;
  }
  if (!address.url.empty()) return {.url = address.url};
  throw Error(ErrorCode::not_found,
              fmt::format("No server is registered as {0}; add it with otherwords servers add {0}{1}.",
                          address.server, remote::preset_named(address.server) != nullptr ? "" : " URL"));
}

std::unique_ptr<RemoteModel> connect_to_model(const ServerSettings& server, const std::string& model,
                                              const std::string& id, const Monitor& monitor) {
  std::unique_ptr<RemoteModel> connected = RemoteModel::connect(server, model, id, monitor);
  const ServerFacts& facts = *connected->info().reference.server;
  try {
    if (!server.name.empty()) record_probe(server.name, facts, record_json(facts));
  } catch (const Error& error) {
    monitor.warn(
        {WarningCode::server_registry, "model", error.what()});  // A full disk is no reason to lose the run.
  }
  return connected;
}

void add_server(ServerSettings server, KeyVariables allowed, const Monitor& monitor) {
  complete_settings(server);
  check_key_variable(server, allowed);
  register_server(server);
  if (!server.key_variable.empty() && !server.url.starts_with("https:") &&
      !remote::is_on_this_machine(server.url))
    monitor.warn({WarningCode::unencrypted_key, "url",
                  "The key will cross the network unencrypted; use https, or a tunnel with ssh -L."});
  try {
    probe_server(server.name, monitor);
  } catch (const Error& error) {
    monitor.warn({WarningCode::server_registry, "url",
                  fmt::format("{} It is registered all the same.", error.what())});
  }
}

void remove_server(const std::string& name) {
  if (!unregister_server(name))
    throw Error(ErrorCode::not_found,
                fmt::format("No server is registered as {}; otherwords servers lists them.", name));
}

std::optional<ServerModel> probe_server(const std::string& name, const Monitor& monitor) {
  remote::ModelAddress address =
      remote::parse_model_address(name).value_or(remote::ModelAddress{.server = name});
  const ServerSettings server = settings_for(address);
  std::string id = name;
  if (address.model.empty() && address.url.empty()) {
    const ServerModels models = list_server_models(server, monitor);
    record_models(server.name, models.kind, models.names);
    if (models.names.size() != 1) return {};
    id = server.name + ":" + (address.model = models.names.front());
  }
  return server_model(id, *connect_to_model(server, address.model, id, monitor)->info().reference.server);
}

}  // namespace otherwords

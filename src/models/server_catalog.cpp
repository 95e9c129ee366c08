#include "models/server_catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"
#include "formats/servers_json.h"
#include "request/server_checks.h"
#include "store/server_registry.h"

namespace otherwords {
namespace {

Json server_model_json(const std::string& id, const ServerFacts* facts) {
  Json json{{"id", id}, {"server", nullptr}, {"obstacles", nullptr}};
  if (facts == nullptr) return json;
  json["server"] = server_facts_json(*facts);
  for (const auto& [name, view] :
       {std::pair("text", View::text), std::pair("tree", View::tree), std::pair("samples", View::samples),
        std::pair("answers", View::answers)}) {
    const auto obstacle = find_obstacle(*facts, view, false);
    const bool works = !obstacle || (view != View::text && !find_obstacle(*facts, view, true));
    json["obstacles"][name] = works ? Json() : Json("It " + *obstacle);
  }
  return json;
}

Json server_entry_json(const RegisteredServer& server) {
  const ServerSettings& settings = server.settings;
  Json models = Json::array();
  for (const auto& [name, facts_json] : server.models) {
    const auto facts = facts_json ? std::optional(read_server_facts(Json::parse(*facts_json))) : std::nullopt;
    models.push_back(server_model_json(settings.name + ":" + name, facts ? &*facts : nullptr));
  }
  return {{"name", settings.name},
          {"url", settings.url},
          {"key_env", settings.key_variable.empty() ? Json() : Json(settings.key_variable)},
          {"key_is_set", std::getenv(settings.key_variable.c_str()) != nullptr},
          {"parallel", settings.parallel},
          {"timeout", settings.timeout_seconds},
          {"hosted", or_null(settings.hosted)},
          {"kind", or_null(server.kind)},
          {"models", models}};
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
        "never the key itself.");
  }
  const remote::Preset* preset = remote::preset_at(server.url);
  if (allowed == KeyVariables::any || variable.starts_with("OTHERWORDS_") ||
      (preset != nullptr && preset->key_variable == variable))
    return;
  throw Error(
      ErrorCode::forbidden,
      "From the page, a key's variable must be a preset's own or begin with OTHERWORDS_; register any "
      "other with otherwords servers add.");
}

ServerSettings read_server(const Request& request) {
  ServerSettings server{.name = request.text("name"),
                        .url = request.text("url"),
                        .key_variable = request.text("key_env"),
                        .parallel = request.integer("parallel"),
                        .timeout_seconds = request.integer("timeout")};
  if (request.text("hosted") != "auto") server.hosted = request.text("hosted") == "yes";
  if (!remote::is_server_name(server.name)) {
    throw Error(ErrorCode::bad_request,
                "That cannot be a server's name; use up to 40 letters, digits, hyphens and underscores.");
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
  return server;
}

}  // namespace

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
    if (!server.name.empty()) record_probe(server.name, facts, write_json(server_facts_json(facts)));
  } catch (const Error& error) {
    monitor.warn(error.what());  // A full disk is no reason to lose the run.
  }
  return connected;
}

Json servers_json() {
  Json json{{"servers", Json::array()}, {"presets", Json::array()}};
  for (const RegisteredServer& server : registered_servers())
    json["servers"].push_back(server_entry_json(server));
  for (const auto& [name, url, variable] : remote::presets())
    json["presets"].push_back(
        {{"name", name}, {"url", url}, {"key_env", variable.empty() ? Json() : Json(variable)}});
  return json;
}

std::span<const Field> server_fields() {
  static const std::vector<Field> fields{
      {.name = "name", .default_json = R"("")", .help = "What goes before the colon in a model's name."},
      {.name = "url", .default_json = R"("")", .help = "Unless you choose, that of the preset of this name."},
      {.name = "key_env",
       .default_json = R"("")",
       .help = "The environment variable that holds the server's key."},
      {.name = "parallel",
       .type = FieldType::integer,
       .default_json = "8",
       .minimum = 1,
       .maximum = 256,
       .help = "The most requests under way at once."},
      {.name = "timeout",
       .type = FieldType::integer,
       .default_json = "120",
       .minimum = 1,
       .maximum = 86'400,
       .help = "How many seconds the server may stay silent."},
      {.name = "hosted",
       .type = FieldType::choice,
       .default_json = R"("auto")",
       .choices = {"auto", "yes", "no"},
       .help =
           "Whether it charges for requests, so that a large run must be allowed first. auto says so of an "
           "https service that is not vLLM, SGLang, llama-server or Ollama."}};
  return fields;
}

std::span<const Field> server_name_fields() { return server_fields().first(1); }

void add_server(const Request& request, KeyVariables allowed, const Monitor& monitor) {
  const ServerSettings server = read_server(request);
  check_key_variable(server, allowed);
  register_server(server);
  if (!server.key_variable.empty() && !server.url.starts_with("https:") &&
      !remote::is_on_this_machine(server.url))
    monitor.warn("The key will cross the network unencrypted; use https, or a tunnel with ssh -L.");
  try {
    probe_server(server.name, monitor);
  } catch (const Error& error) {
    monitor.warn(fmt::format("{} It is registered all the same.", error.what()));
  }
}

void remove_server(const std::string& name) {
  if (!unregister_server(name))
    throw Error(ErrorCode::not_found,
                fmt::format("No server is registered as {}; otherwords servers lists them.", name));
}

Json probe_server(const std::string& name, const Monitor& monitor) {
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
  return server_model_json(
      id, connect_to_model(server, address.model, id, monitor)->info().reference.server.get());
}

}  // namespace otherwords

#include "remote/discovery.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "remote/address.h"
#include "remote/openai_dialect.h"

namespace otherwords::remote {
namespace {

// Null if the server has no such route, or has a web page there.
Wire get_if_there(Connection& connection, const std::string& url) {
  try {
    return connection.get(url);
  } catch (const ServerError& error) {
    if (error.is_refusal() || error.status() == 200) return {};
    throw;
  }
}

Listing read_listing(Wire entry) {
  const auto count = [](const Wire& value) {
    // Some servers say "no limit" with a huge number.
    return value.is_number_unsigned() && value <= std::numeric_limits<int>::max() ? value.get<int>() : 0;
  };
  const Wire& meta = member(entry, "meta");
  Listing model{
      .name = entry.at("id"),
      .vocabulary_size = count(member(meta, "n_vocab")),
      .context_tokens = std::max({count(member(meta, "n_ctx")), count(member(entry, "max_model_len")),
                                  count(member(entry, "context_length"))})};
  // These differ from one request to the next.
  entry.erase("created");
  entry.erase("permission");
  model.details = entry.dump();
  return model;
}

std::string find_kind(const Discovery& server, const Wire& owner, Connection& connection) {
  if (owner == "vllm" || owner == "sglang" || owner == "transformers") return owner;
  if (owner == "llamacpp") return "llama-server";
  if (const Preset* preset = preset_at(connection.settings().url);
      preset != nullptr && !preset->key_variable.empty())
    return "openai";
  try {
    if (member(get_if_there(connection, server.root + "/api/tags"), "models").is_array()) return "ollama";
  } catch (const ServerError& error) {
    // A gateway may guard or redirect whatever is not OpenAI's.
    if (error.status() == 0) throw;
  }
  return "openai";
}

}  // namespace

Discovery discover(Connection& connection) {
  const std::string& url = connection.settings().url;
  const bool has_path = url.find('/', url.find("://") + 3) != std::string::npos;
  Discovery server{.api = has_path ? url : url + "/v1"};
  connection.reading([&] {
    Wire list = get_if_there(connection, server.api + "/models");
    if (list.is_null() && !server.api.ends_with("/v1")) {
      list = get_if_there(connection, server.api + "/v1/models");
      if (!list.is_null()) server.api += "/v1";
    }
    server.root = server.api.substr(0, server.api.size() - (server.api.ends_with("/v1") ? 3 : 0));
    const Wire& entries = list.is_array() ? list : member(list, "data");
    for (const Wire& entry : entries) server.models.push_back(read_listing(entry));
    server.kind = find_kind(server, entries.empty() ? Wire() : member(entries.at(0), "owned_by"), connection);
    server.is_router = !entries.empty() && entries.at(0).contains("canonical_slug");
    if (server.kind != "ollama") return;
    server.models.clear();
    const Wire tags = connection.get(server.root + "/api/tags");
    for (const Wire& entry : tags.at("models")) {
      const std::string digest = entry.value("digest", "");
      server.models.push_back({.name = entry.at("name"),
                               .details = digest,
                               .revision = digest.empty() ? std::nullopt : std::optional(digest)});
    }
  });
  return server;
}

Listing choose_model(const Discovery& server, const std::string& name, Connection& connection) {
  for (const std::string& spelling : {name, name + ":latest", "models/" + name}) {
    const auto found = std::ranges::find(server.models, spelling, &Listing::name);
    if (found != server.models.end()) return *found;
  }
  if (server.models.size() == 1 && (name.empty() || server.kind == "llama-server")) {
    // It answers to any name.
    if (!name.empty())
      connection.warn(WarningCode::server_limit,
                      fmt::format("has only {}, which is used.", server.models.front().name));
    return server.models.front();
  }
  // Services leave aliases and fine-tunes out of their lists.
  if (!name.empty() && server.kind == "openai") return {.name = name};
  std::vector<std::string> names;
  for (const Listing& model : std::span(server.models).first(std::min<std::size_t>(server.models.size(), 8)))
    names.push_back(model.name);
  throw Error(ErrorCode::not_found,
              fmt::format("{} {}; {}.", connection.title(),
                          name.empty() ? "needs a model's name" : fmt::format("has no model {}", name),
                          names.empty() ? "it lists none, so check what it serves"
                                        : fmt::format("give one such as {}", fmt::join(names, ", "))));
}

std::unique_ptr<Dialect> make_dialect(const Discovery& server, Listing model, Connection& connection) {
  Endpoint endpoint{&connection, server.root, server.api, std::move(model)};
  if (server.kind == "vllm") return make_vllm_dialect(std::move(endpoint));
  if (server.kind == "sglang") return make_sglang_dialect(std::move(endpoint));
  if (server.kind == "llama-server") return make_llama_dialect(std::move(endpoint));
  if (server.kind == "ollama") return make_ollama_dialect(std::move(endpoint));
  if (server.is_router) return make_openrouter_dialect(std::move(endpoint));
  return std::make_unique<OpenAiDialect>(std::move(endpoint));
}

}  // namespace otherwords::remote

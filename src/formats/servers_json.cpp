#include "formats/servers_json.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "formats/read/reading.h"

namespace otherwords {
namespace {

constexpr std::array<std::string_view, 3> value_names{"raw", "tempered", "unknown"};

Json abilities_json(const PromptAbilities& can) {
  return {{"accepted", can.accepted},
          {"token_ids", can.token_ids},
          {"top_k", can.top_k},
          {"continues", can.continues},
          {"scores", can.scores}};
}

PromptAbilities read_abilities(const Json& json) {
  return {json.at("accepted"), json.at("token_ids"), reading::integer_at(json, "top_k"), json.at("continues"),
          json.at("scores")};
}

}  // namespace

Json server_facts_json(const ServerFacts& facts) {
  Json json{{"url", facts.url},
            {"kind", facts.kind},
            {"model", facts.model},
            {"hosted", facts.hosted},
            {"values", value_names.at(static_cast<std::size_t>(facts.values))},
            {"refused_fields", facts.refused_fields},
            {"text", abilities_json(facts.text)},
            {"chat", abilities_json(facts.chat)}};
  if (!facts.provider.empty()) json["provider"] = facts.provider;
  return json;
}

ServerFacts read_server_facts(const Json& json) {
  const auto* const values =
      std::find(value_names.begin(), value_names.end() - 1, json.at("values").get<std::string>());
  return {.url = json.at("url"),
          .kind = json.at("kind"),
          .model = json.at("model"),
          .hosted = json.at("hosted"),
          .text = read_abilities(json.at("text")),
          .chat = read_abilities(json.at("chat")),
          .values = static_cast<ServerValues>(values - value_names.begin()),
          .refused_fields = json.at("refused_fields"),
          .provider = json.value("provider", "")};
}

}  // namespace otherwords

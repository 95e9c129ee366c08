#include "formats/common_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "formats/servers_json.h"
#include "text/utf8.h"

namespace otherwords {

std::optional<TokenId> public_id(TokenId id) { return is_stand_in(id) ? std::nullopt : std::optional(id); }

Json ids_json(std::span<const TokenId> ids) {
  return std::ranges::any_of(ids, is_stand_in) ? Json() : Json(std::vector(ids.begin(), ids.end()));
}

Json token_json(const Token& token) {
  Json json;
  json["token_id"] = or_null(public_id(token.id));
  json["text"] = decode_lossily(token.bytes);
  json["bytes"] = std::vector<unsigned char>(token.bytes.begin(), token.bytes.end());
  json["special"] = token.special;
  return json;
}

Json scored_tokens_json(std::span<const ScoredToken> tokens) {
  Json list = Json::array();
  for (const ScoredToken& scored : tokens)
    list.emplace_back(token_json(scored.token))["logprob"] = scored.logprob;
  return list;
}

Json model_json(const ModelReference& model) {
  return {{"id", model.id},
          {"revision", or_null(model.revision)},
          {"server", model.server ? server_facts_json(*model.server) : Json()}};
}

Json condition_json(const Condition& condition) {
  Json json{{"label", condition.label},       {"prompt", condition.prompt},
            {"values", Json::object()},       {"prompt_token_ids", Json::array()},
            {"prompt_tokens", Json::array()}, {"start_tokens", condition.start_tokens},
            {"chat", condition.chat},         {"model", model_json(condition.model)}};
  for (const auto& [name, value] : condition.values) json["values"][name] = value;
  std::vector<TokenId> ids;
  for (const Token& token : condition.prompt_tokens) {
    ids.push_back(token.id);
    json["prompt_tokens"].push_back(token_json(token));
  }
  json["prompt_token_ids"] = ids_json(ids);
  return json;
}

}  // namespace otherwords

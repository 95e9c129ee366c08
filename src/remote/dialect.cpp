#include "remote/dialect.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "hub/chat_template.h"

namespace otherwords::remote {
namespace {

WireToken read_listed_token(const Wire& entry) {
  WireToken token{.logprob = read_logprob(member(entry, "logprob"))};
  if (const Wire& id = member(entry, "id"); id.is_number_integer()) token.id = id;
  if (const Wire& bytes = member(entry, "bytes"); bytes.is_array()) {
    const std::vector<unsigned char> values = bytes;
    token.bytes.emplace(values.begin(), values.end());
  } else {
    token.bytes = entry.at("token").get<std::string>();
  }
  return token;
}

}  // namespace

std::vector<WireToken> Dialect::predict(const Generation& generation) {
  Generated generated = generate(generation);
  if (generated.steps.empty() && generated.text.empty()) return {};
  if (generated.steps.empty() || generated.steps.front().top.empty())
    throw connection().wrong_reply("has a token without its log-probabilities");
  return std::move(generated.steps.front().top);
}

std::vector<WireStep> Dialect::score(const WirePrompt& /*prompt*/, int /*first*/, int /*alternatives*/) {
  lacks("score a given text");
}

std::vector<WireToken> Dialect::tokenize(const std::string& /*text*/, TypedSpecials /*specials*/,
                                         Wrapping /*wrapping*/) {
  lacks("tokenize a text");
}

std::vector<WireToken> Dialect::tokenize_chat(const ChatPrompt& /*chat*/) { lacks("tokenize a chat"); }

std::string Dialect::detokenize(std::span<const TokenId> /*ids*/) { lacks("read token ids"); }

void Dialect::lacks(std::string_view ability) const {
  throw ServerError(ErrorCode::unsupported,
                    fmt::format("{} cannot {}; use another server.", connection().title(), ability), 501);
}

Wire Dialect::post(const std::string& route, Wire body, double patience) const {
  body["model"] = endpoint_.model.name;
  return connection().post(endpoint_.root + route, body, patience);
}

std::optional<double> read_logprob(const Wire& value) {
  constexpr double least_measured = -9000;
  return value.is_number() && value > least_measured ? std::optional(value.get<double>()) : std::nullopt;
}

std::vector<WireStep> read_step_list(const Wire& entries) {
  std::vector<WireStep> steps;
  for (const Wire& entry : entries) {
    WireStep& step = steps.emplace_back(WireStep{read_listed_token(entry)});
    for (const Wire& other : member(entry, "top_logprobs")) step.top.push_back(read_listed_token(other));
  }
  return steps;
}

std::vector<WireToken> read_ids(const Wire& ids) {
  std::vector<WireToken> tokens;
  for (const TokenId id : ids.get<std::vector<TokenId>>()) tokens.push_back({.id = id});
  return tokens;
}

const Wire& member(const Wire& object, const char* key) {
  static const Wire absent;
  return object.contains(key) ? object[key] : absent;
}

std::string text_member(const Wire& object, const char* key) {
  return member(object, key).is_string() ? object[key].get<std::string>() : "";
}

Wire with_sampler(const SamplerSettings& sampler, Wire others) {
  others.emplace("temperature", sampler.temperature);
  others.emplace("top_k", sampler.top_k);
  for (const Truncation& each : truncations) others.emplace(each.name, sampler.*each.value);
  return others;
}

Wire chat_messages(const ChatPrompt& chat) {
  Wire messages = Wire::array();
  for (const auto& [role, content] : chat.turns()) messages.push_back({{"role", role}, {"content", content}});
  if (!chat.prefill.empty()) messages.push_back({{"role", "assistant"}, {"content", chat.prefill}});
  return messages;
}

Wire template_request(const ChatPrompt& chat) {
  Wire request{{"messages", chat_messages(chat)}};
  if (!chat.reasoning.empty()) request["chat_template_kwargs"] = hub::reasoning_variables(chat.reasoning);
  return request;
}

bool has_stop_string(const Generated& generated, const Generation& generation) {
  return std::ranges::any_of(generation.settings.stop, [&](const std::string& stop) {
    return generated.text.find(stop) != std::string::npos;
  });
}

double patience_for(const Generation& generation) { return 1 + (generation.settings.length / 256.0); }

}  // namespace otherwords::remote

#include "remote/openai_dialect.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <nlohmann/json.hpp>

namespace otherwords::remote {
namespace {

// Not in OpenAI's protocol, though many servers take them.
std::vector<const char*> extension_fields() {
  std::vector fields{"top_k"};
  for (const Truncation& each : truncations)
    if (each.value != &SamplerSettings::top_p) fields.push_back(each.name);
  fields.insert(fields.end(), {"repetition_penalty", "continue_final_message", "add_generation_prompt"});
  return fields;
}

// In the order of giving up, where a refusal names several.
constexpr std::array dispensable_fields{"max_tokens",       "seed",  "frequency_penalty",
                                        "presence_penalty", "top_p", "temperature"};

// A legacy token is its text, `token_id:7` on request, or `bytes:\xe2\x80` for a part of a character.
WireToken read_legacy_token(const std::string& spelling, const Wire& logprob) {
  WireToken token{.bytes = spelling, .logprob = read_logprob(logprob)};
  const char* const end = spelling.data() + spelling.size();
  if (TokenId id = 0; spelling.starts_with("token_id:") && spelling.size() > 9 &&
                      std::from_chars(spelling.data() + 9, end, id).ptr == end) {
    return {.id = id, .logprob = token.logprob};
  }
  if (!spelling.starts_with("bytes:") || spelling.find("\\x") == std::string::npos) return token;
  token.bytes->clear();
  for (const char* at = spelling.data() + 6; at < end; ++at) {
    unsigned char byte = *at;
    if (end - at >= 4 && at[0] == '\\' && at[1] == 'x')
      at = std::from_chars(at + 2, at + 4, byte, 16).ptr - 1;
    token.bytes->push_back(static_cast<char>(byte));
  }
  return token;
}

std::vector<WireStep> read_choice_steps(const Wire& choice) {
  const Wire& logprobs = member(choice, "logprobs");
  if (logprobs.contains("content")) return read_step_list(logprobs["content"]);
  std::vector<WireStep> steps;
  const Wire& tops = member(logprobs, "top_logprobs");
  const Wire& ids = member(choice, "token_ids");
  for (const Wire& spelling : member(logprobs, "tokens")) {
    const std::size_t i = steps.size();
    WireStep& step =
        steps.emplace_back(WireStep{read_legacy_token(spelling, logprobs.at("token_logprobs").at(i))});
    if (ids.size() == logprobs["tokens"].size()) step.chosen.id = ids.at(i);
    if (i >= tops.size()) continue;
    for (const auto& [other, logprob] : tops.at(i).items())
      step.top.push_back(read_legacy_token(other, logprob));
  }
  return steps;
}

}  // namespace

Wire OpenAiDialect::request_for(const Generation& generation) const {
  const SamplerSettings& sampler = generation.settings.sampler;
  Wire request = with_sampler(
      sampler,
      {{"model", endpoint().model.name},
       {refused_.contains("max_tokens") ? "max_completion_tokens" : "max_tokens", generation.settings.length},
       {"top_k", sampler.top_k > 0 ? sampler.top_k : top_k_that_keeps_all()},
       // Servers refuse 0, which here keeps the likeliest token.
       {"top_p", std::max(sampler.top_p, 1e-9)},
       {"frequency_penalty", 0},
       {"presence_penalty", 0},
       {"repetition_penalty", 1},
       {"seed", generation.seed}});
  const WirePrompt& prompt = generation.prompt;
  if (prompt.chat) {
    request["messages"] = chat_messages(*prompt.chat);
    if (generation.alternatives > 0)
      request.update({{"logprobs", true}, {"top_logprobs", generation.alternatives}});
    if (const std::string& reasoning = prompt.chat->reasoning; !reasoning.empty()) {
      request["reasoning_effort"] = reasoning == "on" ? "medium" : reasoning;
      if (reasoning == "off") request["reasoning_effort"] = "none";
    }
    if (!prompt.chat->prefill.empty())
      request.update({{"continue_final_message", true}, {"add_generation_prompt", false}});
  } else {
    request["prompt"] = prompt.ids.empty() ? Wire(prompt.text) : Wire(prompt.ids);
    if (generation.alternatives > 0) request["logprobs"] = generation.alternatives;
  }
  for (const std::string& field : refused_) request.erase(field);
  request.update(own_fields());
  return request;
}

Generated OpenAiDialect::negotiate(const Generation& generation) {
  const std::set<std::string> known = refused_;
  for (;;) {
    try {
      return generate(generation);
    } catch (const ServerError& error) {
      const Wire sent = request_for(generation);
      const std::size_t before = refused_.size();
      const auto give_up_if_named = [&](const char* field) {
        if (refused_.size() == before && sent.contains(field) &&
            std::string_view(error.what()).find(field) != std::string_view::npos)
          refused_.insert(field);
      };
      if (error.status() == 400 || error.status() == 422) {
        std::ranges::for_each(extension_fields(), give_up_if_named);
        std::ranges::for_each(dispensable_fields, give_up_if_named);
        if (refused_.size() == before) {
          std::ranges::copy_if(extension_fields(), std::inserter(refused_, refused_.end()),
                               [&](const char* field) { return sent.contains(field); });
        }
      }
      if (refused_.size() > before) continue;
      refused_ = known;
      throw;
    }
  }
}

std::vector<std::string> OpenAiDialect::refused_fields() const {
  std::vector<std::string> fields;
  std::ranges::copy_if(refused_, std::back_inserter(fields), [](const std::string& field) {
    return field != "max_tokens" && field != "continue_final_message" && field != "add_generation_prompt";
  });
  return fields;
}

Generated OpenAiDialect::generate(const Generation& generation) {
  return follow(generation, request_for(generation));
}

Generated OpenAiDialect::follow(const Generation& generation, Wire request) const {
  Generated generated;
  const auto take = [&](const Wire& event) {
    if (member(event, "choices").empty()) return Connection::Flow::more;
    const Wire& choice = event["choices"].at(0);
    const Wire& message = member(choice, choice.contains("delta") ? "delta" : "message");
    const Wire& text = generation.prompt.chat ? member(message, "content") : member(choice, "text");
    if (!text.is_null()) generated.text += text.get<std::string>();
    // Some servers give it under both names.
    const std::string reasoning = text_member(message, "reasoning_content");
    generated.reasoning += reasoning.empty() ? text_member(message, "reasoning") : reasoning;
    std::ranges::move(read_choice_steps(choice), std::back_inserter(generated.steps));

    const std::string reason = text_member(choice, "finish_reason");
    if (reason == "stop" || reason == "eos") generated.finish = Finish::eos;
    if (reason == "length") generated.finish = Finish::length;
    if (reason == "content_filter")
      connection().warn(WarningCode::server_output, "filtered some outputs, which have no finish.");
    if (has_stop_string(generated, generation)) return Connection::Flow::enough;
    return reason.empty() || reason == "abort" || reason == "error" ? Connection::Flow::more
                                                                    : Connection::Flow::complete;
  };
  request["stream"] = generation.settings.length > 1;
  connection().stream(endpoint().api + (generation.prompt.chat ? "/chat/completions" : "/completions"),
                      request, {[&] { generated = {}; }, take});
  return generated;
}

std::vector<WireStep> OpenAiDialect::score(const WirePrompt& prompt, int /*first*/, int alternatives) {
  if (prompt.chat) lacks("score a chat");
  // Some servers refuse to write no token, and to echo without alternatives.
  Wire request =
      request_for({.prompt = prompt, .settings = {.length = 1}, .alternatives = std::max(alternatives, 1)});
  request["echo"] = true;
  return read_choice_steps(connection().post(endpoint().api + "/completions", request).at("choices").at(0));
}

}  // namespace otherwords::remote

#include "tables/logs/log.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "tables/json_path.h"

namespace otherwords::logs {
namespace {

bool is_blank(const Json& value) {
  return value.is_null() || (value.is_string() && value.get_ref<const std::string&>().empty());
}

constexpr std::array services{&openai_chat, &openai_responses, &anthropic, &gemini, &ollama};

struct Enclosed {
  const Format* service = nullptr;
  const Json* reply = nullptr;
};

Enclosed find_reply(const Json& value, int depth) {
  if (!value.is_object()) return {};
  for (const Format* service : services)
    if (service->matches(value)) return {service, &value};
  for (const Json& member : value) {
    if (const Enclosed found = depth > 0 ? find_reply(member, depth - 1) : Enclosed();
        found.service != nullptr)
      return found;
  }
  return {};
}

void read_with_request(const Json& entry, Log& log) {
  const auto [service, enclosed] = find_reply(entry, 2);
  if (service == nullptr) return;
  service->read(*enclosed, log);
  const Json& inner = first_at(entry, {"request.body", "request", "body", "params"});
  const Json& request = inner.is_object() ? inner : entry;
  for (Reply& reply : log.replies) {
    set_prompt(
        first_at(request, {"prompt", "messages", "contents", "input", "question", "query", "instruction"}),
        reply);
    reply.set("model", at(request, "model"));
    set_sampler(request, reply);
    set_sampler(at(request, "generationConfig"), reply);
    if (const Json& id = first_at(entry, {"custom_id", "key"}); !id.is_null()) reply.item = value_text(id);
  }
}

template <const Format* Service>
bool holds_reply(const Json& entry) {
  return find_reply(entry, 2).service == Service;
}

bool is_batch_result(const Json& entry) {
  return entry.contains("custom_id") && find_reply(at(entry, "response.body"), 0).service != nullptr;
}

}  // namespace

const Format* format_of(const Json& entry) {
  // The tools come first, since their entries may hold a service's reply too.
  static const std::array formats{
      lm_eval,
      inspect,
      promptfoo,
      mt_bench,
      alpaca_eval,
      Format{"OpenAI Batch", is_batch_result, read_with_request},
      Format{openai_chat.name, holds_reply<&openai_chat>, read_with_request},
      Format{openai_responses.name, holds_reply<&openai_responses>, read_with_request},
      Format{anthropic.name, holds_reply<&anthropic>, read_with_request},
      Format{gemini.name, holds_reply<&gemini>, read_with_request},
      Format{ollama.name, holds_reply<&ollama>, read_with_request},
      sharegpt,
      messages};
  const auto* found =
      std::ranges::find_if(formats, [&](const Format& format) { return format.matches(entry); });
  return found == formats.end() ? nullptr : found;
}

void Reply::set(std::string_view name, const Json& value) {
  if (is_blank(value) || std::ranges::count(settings, name, &NamedTexts::value_type::first) > 0) return;
  // One temperature may be written as 1 or as 1.0.
  const bool is_whole =
      value.is_number_float() && std::abs(value.get<double>()) < 1e9 && value == value.get<int>();
  settings.emplace_back(name, value_text(is_whole ? Json(value.get<int>()) : value));
}

const Json& at(const Json& value, std::string_view path) {
  static const Json none;
  const std::size_t dot = path.find('.');
  const auto found = value.find(std::string(path.substr(0, dot)));
  if (found == value.end()) return none;
  return dot == std::string_view::npos ? *found : at(*found, path.substr(dot + 1));
}

const Json& first_at(const Json& value, std::initializer_list<std::string_view> paths) {
  const auto* found =
      std::ranges::find_if(paths, [&](std::string_view path) { return !is_blank(at(value, path)); });
  return at(value, found == paths.end() ? *paths.begin() : *found);
}

std::span<const Json> list_at(const Json& value, std::string_view path) {
  const Json& list = at(value, path);
  return list.is_array() ? list.get_ref<const Json::array_t&>() : std::span<const Json>();
}

std::string text_at(const Json& value, std::string_view path) {
  return at(value, path).is_null() ? "" : value_text(at(value, path));
}

bool add_content(const Json& content, Reply& reply) {
  if (content.is_string()) reply.text += content.get_ref<const std::string&>();
  if (!content.is_array()) return content.is_string();
  bool has_any = false;
  for (const Json& part : content) {
    const Json& text = part.is_string() ? part : first_at(part, {"text", "refusal", "thinking", "reasoning"});
    if (!text.is_string() || at(part, "redacted") == true) continue;
    const Json& type = at(part, "type");
    const bool is_reasoning = type == "thinking" || type == "reasoning" || at(part, "thought") == true;
    (is_reasoning ? reply.reasoning : reply.text) += text.get_ref<const std::string&>();
    has_any = true;
  }
  return has_any;
}

std::string role_of(const Json& turn) {
  std::string role = text_at(turn, turn.contains("from") ? "from" : "role");
  if (role == "human") return "user";
  if (role == "developer") return "system";
  const bool is_model = role == "gpt" || role == "chatgpt" || role == "model" || role == "bot" ||
                        role == "bard" || role == "bing";
  return is_model ? "assistant" : std::move(role);
}

const Json& content_of(const Json& turn) {
  for (const char* key : {"value", "parts"})
    if (turn.contains(key)) return turn[key];
  return *(turn.is_string() ? &turn : &at(turn, "content"));
}

void set_prompt(std::span<const Json> turns, Reply& reply) {
  if (turns.empty()) return;
  std::string& prompt = reply.prompt.emplace();
  std::string asked;
  for (const Json& turn : turns) {
    Reply said;
    add_content(content_of(turn), said);
    const std::string role = role_of(turn);
    if (role == "system") reply.set("system", said.text);
    if (role == "user") asked += (asked.empty() ? "" : "\n") + said.text;
    prompt +=
        (prompt.empty() ? "" : "\n") + (turns.size() > 1 && !role.empty() ? role + ": " : "") + said.text;
  }
  // Replies to one question under two system messages are a pair, though their prompts differ.
  if (reply.item.empty() && turns.size() > 1) reply.item = asked;
}

void set_prompt(const Json& prompt, Reply& reply) {
  if (prompt.is_string()) reply.prompt = prompt;
  if (prompt.is_array()) set_prompt(std::span(prompt.get_ref<const Json::array_t&>()), reply);
}

void set_sampler(const Json& settings, Reply& reply) {
  for (const char* name : {"temperature", "top_p", "top_k", "reasoning_effort"})
    reply.set(name, at(settings, name));
}

}  // namespace otherwords::logs

// OpenAI's chat completions, legacy completions and Responses, which many servers write too.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_completion(const Json& entry) {
  const std::span<const Json> choices = list_at(entry, "choices");
  // A multiple-choice question has `choices` too.
  return !choices.empty() &&
         (at(choices.front(), "message").is_object() ||
          (choices.front().contains("text") && (choices.front().contains("finish_reason") ||
                                                entry.contains("object") || choices.front().size() == 1)));
}

void read_completion(const Json& entry, Log& log) {
  for (const Json& choice : list_at(entry, "choices")) {
    Reply reply;
    const bool has_text =
        add_content(first_at(choice, {"message.content", "message.refusal", "text"}), reply);
    if (const Json& thought = first_at(choice, {"message.reasoning_content", "message.reasoning"});
        thought.is_string())
      reply.reasoning = thought;
    // "stop" may mean the end of the text or a stop string.
    if (at(choice, "finish_reason") == "length") reply.finish = Finish::length;
    reply.set("model", at(entry, "model"));
    const bool only_calls = reply.text.empty() && !list_at(choice, "message.tool_calls").empty();
    if ((has_text && !only_calls) || reply.finish) log.replies.push_back(std::move(reply));
  }
}

bool is_response(const Json& entry) {
  const std::span<const Json> output = list_at(entry, "output");
  return at(entry, "object") == "response" ||
         (!output.empty() &&
          (at(output.front(), "type") == "message" || at(output.front(), "type") == "reasoning"));
}

void read_response(const Json& entry, Log& log) {
  Reply reply;
  bool has_text = false;
  for (const Json& item : list_at(entry, "output")) {
    if (at(item, "type") == "message") has_text = add_content(at(item, "content"), reply) || has_text;
    if (at(item, "type") != "reasoning") continue;
    for (const Json& part : list_at(item, list_at(item, "content").empty() ? "summary" : "content"))
      reply.reasoning += (reply.reasoning.empty() ? "" : "\n\n") + text_at(part, "text");
  }
  if (at(entry, "status") == "incomplete" && at(entry, "incomplete_details.reason") != "content_filter")
    reply.finish = Finish::length;
  reply.set("model", at(entry, "model"));
  set_sampler(entry, reply);
  if (has_text || reply.finish) log.replies.push_back(std::move(reply));
}

}  // namespace

const Format openai_chat{"OpenAI chat", is_completion, read_completion};
const Format openai_responses{"OpenAI Responses", is_response, read_response};

}  // namespace otherwords::logs

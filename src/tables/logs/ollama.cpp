// Ollama's /api/generate and /api/chat. By default they stream, and a reply is then many entries.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_ollama_reply(const Json& entry) {
  return at(entry, "done").is_boolean() && entry.contains("model") &&
         (at(entry, "response").is_string() || entry.contains("message"));
}

void read_ollama_reply(const Json& entry, Log& log) {
  const bool is_chat = !at(entry, "response").is_string();
  log.unfinished.text += text_at(entry, is_chat ? "message.content" : "response");
  log.unfinished.reasoning += text_at(entry, is_chat ? "message.thinking" : "thinking");
  log.is_passed_over = at(entry, "done") != true;
  if (log.is_passed_over) return;
  Reply& reply = log.replies.emplace_back(std::exchange(log.unfinished, {}));
  if (at(entry, "done_reason") == "length") reply.finish = Finish::length;
  reply.set("model", at(entry, "model"));
}

}  // namespace

const Format ollama{"Ollama", is_ollama_reply, read_ollama_reply};

}  // namespace otherwords::logs

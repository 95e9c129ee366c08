// Anthropic's Messages. One reply has several blocks where it cites sources or thinks.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_message(const Json& entry) {
  return at(entry, "content").is_array() && (at(entry, "type") == "message" || entry.contains("stop_reason"));
}

void read_message(const Json& entry, Log& log) {
  Reply reply;
  const bool has_text = add_content(at(entry, "content"), reply);
  const Json& reason = at(entry, "stop_reason");
  if (reason == "max_tokens" || reason == "model_context_window_exceeded") reply.finish = Finish::length;
  reply.set("model", at(entry, "model"));
  if (has_text || reply.finish) log.replies.push_back(std::move(reply));
}

}  // namespace

const Format anthropic{"Anthropic", is_message, read_message};

}  // namespace otherwords::logs

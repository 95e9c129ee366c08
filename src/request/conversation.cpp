#include "request/conversation.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "request/placeholders.h"
#include "tables/logs/log.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

[[noreturn]] void refuse_messages(const std::string& cause) {
  throw Error(
      ErrorCode::bad_request,
      cause +
          R"(; give a JSON list such as [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}].)",
      "messages");
}

ChatTurn read_turn(const Json& turn, std::size_t number) {
  if (!turn.is_object()) refuse_messages(fmt::format("Message {} is not an object", number));
  ChatTurn read{cells::folded(logs::role_of(turn))};
  if (read.role != "system" && read.role != "user" && read.role != "assistant")
    refuse_messages(fmt::format("The role of message {} is not system, user or assistant", number));
  const Json& content = logs::content_of(turn);
  for (const Json& part : content.is_array() ? content : Json::array({content})) {
    const Json& text = part.is_object() ? logs::at(part, "text") : part;
    if (!text.is_string()) refuse_messages(fmt::format("The content of message {} is not text", number));
    read.content += text.get_ref<const std::string&>();
  }
  return read;
}

}  // namespace

Conversation read_conversation(const Json& given) {
  const std::string* file = given.get_ptr<const std::string*>();
  if (file != nullptr && file->empty()) return {};
  const auto parse = [&] { return parse_json(clean_content(*file), "The file of messages"); };
  const Json whole = file != nullptr ? concerning("messages", parse) : given;
  const Json& turns = whole.is_object() ? logs::first_at(whole, {"messages", "conversations"}) : whole;
  if (!turns.is_array()) refuse_messages("The messages are not a list");
  Conversation conversation;
  for (const Json& turn : turns) conversation.push_back(read_turn(turn, conversation.size() + 1));
  return conversation;
}

ChatFrame filled_frame(const ChatFrame& pattern, const PlaceholderValues& values) {
  ChatFrame frame{.system = with_values(pattern.system, values),
                  .prefill = with_values(pattern.prefill, values)};
  for (const auto& [role, content] : pattern.messages)
    frame.messages.push_back({role, with_values(content, values)});
  if (frame.messages.empty() || frame.messages.front().role != "system") return frame;
  if (!pattern.system.empty())
    throw Error(ErrorCode::bad_request,
                "There is a system message both in the messages and beside them; keep one of the two.",
                "system");
  frame.system = std::move(frame.messages.front().content);
  frame.messages.erase(frame.messages.begin());
  return frame;
}

std::string take_last_prompt(ChatFrame& frame) {
  Conversation& turns = frame.messages;
  if (frame.prefill.empty() && !turns.empty() && turns.back().role == "assistant") {
    frame.prefill = std::move(turns.back().content);
    turns.pop_back();
  }
  if (turns.empty() || turns.back().role != "user")
    throw Error(ErrorCode::bad_request,
                "There is no prompt, and the messages do not end with the user's turn; give a prompt, or add "
                "that turn.",
                "prompt");
  std::string prompt = std::move(turns.back().content);
  turns.pop_back();
  return prompt;
}

}  // namespace otherwords

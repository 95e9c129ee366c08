// ShareGPT's `conversations`, and the `messages` of fine-tuning files. Each of the assistant's turns is a
// reply.
#include <algorithm>
#include <nlohmann/json.hpp>
#include "tables/table_cells.h"

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool has_replies(const Json& entry, std::string_view key) {
  // Beside a column of outputs, the turns are only its prompt.
  const auto items = entry.items();
  return std::ranges::count(list_at(entry, key), "assistant", role_of) > 0 &&
         std::none_of(items.begin(), items.end(),
                      [](const auto& item) { return cells::is_output_name(item.key()); });
}

std::string_view key_of_turns(const Json& entry) {
  if (entry.contains("conversations")) return "conversations";
  return entry.contains("conversation") ? "conversation" : "messages";
}

bool is_sharegpt(const Json& entry) { return has_replies(entry, "conversations"); }
bool has_messages(const Json& entry) { return has_replies(entry, key_of_turns(entry)); }

void read_turns(const Json& entry, Log& log) {
  // Few conversations go further, and a condition for each of their turns would be too many.
  constexpr int last_numbered = 10;
  // Each reply has its own copy of the turns before it, so a long conversation keeps only the last.
  constexpr std::size_t most_turns_before = 20;
  const std::span<const Json> turns = list_at(entry, key_of_turns(entry));
  int number = 0;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    Reply reply{.reasoning = text_at(turns[i], "reasoning_content")};
    if (role_of(turns[i]) != "assistant" || !add_content(content_of(turns[i]), reply)) continue;
    set_prompt(turns.first(i).last(std::min(i, most_turns_before)), reply);
    reply.set("model", at(entry, "model"));
    set_sampler(entry, reply);
    reply.set("turn", ++number < last_numbered ? Json(number) : Json("turn 10 or later"));
    log.replies.push_back(std::move(reply));
  }
}

}  // namespace

const Format sharegpt{"ShareGPT", is_sharegpt, read_turns};
const Format messages{"chat messages", has_messages, read_turns};

}  // namespace otherwords::logs

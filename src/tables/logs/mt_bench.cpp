// The model answers of MT-Bench and Arena-Hard, which have their questions only by id.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool has_turns(const Json& entry) {
  const std::span<const Json> choices = list_at(entry, "choices");
  return !choices.empty() && at(choices.front(), "turns").is_array();
}

void read_answer(const Json& entry, Log& log) {
  for (const Json& choice : list_at(entry, "choices")) {
    for (int number = 0; const Json& turn : list_at(choice, "turns")) {
      Reply reply{.item = text_at(entry, "question_id")};
      reply.set("model", at(entry, "model_id"));
      reply.set("turn", ++number);
      if (add_content(content_of(turn), reply)) log.replies.push_back(std::move(reply));
    }
  }
}

}  // namespace

const Format mt_bench{"MT-Bench", has_turns, read_answer};

}  // namespace otherwords::logs

// Gemini's generateContent, whose keys are in camel case over HTTP and in snake case from Python.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool has_candidates(const Json& entry) {
  const std::span<const Json> candidates = list_at(entry, "candidates");
  return !candidates.empty() &&
         !first_at(candidates.front(), {"content.parts", "finishReason", "finish_reason"}).is_null();
}

void read_candidates(const Json& entry, Log& log) {
  for (const Json& candidate : list_at(entry, "candidates")) {
    Reply reply;
    const bool has_text = add_content(at(candidate, "content.parts"), reply);
    if (first_at(candidate, {"finishReason", "finish_reason"}) == "MAX_TOKENS") reply.finish = Finish::length;
    reply.set("model", first_at(entry, {"modelVersion", "model_version"}));
    if (has_text || reply.finish) log.replies.push_back(std::move(reply));
  }
}

}  // namespace

const Format gemini{"Gemini", has_candidates, read_candidates};

}  // namespace otherwords::logs

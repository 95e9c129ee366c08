// Inspect's samples. Their events repeat the output, and hold the graders' too, so they are not read.
#include <nlohmann/json.hpp>

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_inspect_sample(const Json& entry) {
  return entry.contains("epoch") && entry.contains("input") && at(entry, "output.choices").is_array();
}

// By the first scorer. Partial credit and other scales are no verdict.
std::optional<bool> verdict_of(const Json& sample) {
  const Json& scores = at(sample, "scores");
  const Json& value =
      at(scores.is_object() && !scores.empty() ? scores.front() : at(sample, "score"), "value");
  if (value == "C" || value == true) return true;
  return value == "I" || value == false ? std::optional(false) : std::nullopt;
}

void read_inspect_sample(const Json& sample, Log& log) {
  const auto resolve = [&](std::string& text) {
    constexpr std::string_view scheme = "attachment://";
    if (text.starts_with(scheme) && at(sample, "attachments").contains(text.substr(scheme.size())))
      text = text_at(at(sample, "attachments"), text.substr(scheme.size()));
  };
  for (const Json& choice : list_at(sample, "output.choices")) {
    Reply& reply =
        log.replies.emplace_back(Reply{.item = text_at(sample, "id"), .target = text_at(sample, "target")});
    add_content(at(choice, "message.content"), reply);
    if (reply.reasoning.empty()) reply.reasoning = text_at(choice, "message.reasoning");
    resolve(reply.text);
    resolve(reply.reasoning);
    if (at(choice, "stop_reason") == "max_tokens" || at(choice, "stop_reason") == "model_length")
      reply.finish = Finish::length;
    set_prompt(at(sample, "input"), reply);
    if (log.replies.size() == 1) reply.correct = verdict_of(sample);
    reply.set("model", at(*log.head, "model"));
    reply.set("model", at(sample, "output.model"));
    set_sampler(at(*log.head, "model_generate_config"), reply);
  }
}

}  // namespace

const Format inspect{"Inspect", is_inspect_sample, read_inspect_sample};

}  // namespace otherwords::logs

// lm-evaluation-harness's --log_samples, which writes each question once for each of the task's filters.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include "tables/json_path.h"

#include "tables/logs/log.h"

namespace otherwords::logs {
namespace {

bool is_lm_eval_sample(const Json& entry) {
  return entry.contains("doc_id") && at(entry, "resps").is_array() && entry.contains("arguments");
}

// Of one request. Newer versions name the items of these lists, in order.
const Json& argument(const Json& entry, std::size_t request, std::size_t place) {
  static const Json none;
  const auto item = [](const Json& list, std::size_t i) -> const Json& {
    return list.is_structured() && i < list.size() ? *std::next(list.begin(), static_cast<std::ptrdiff_t>(i))
                                                   : none;
  };
  return item(item(at(entry, "arguments"), request), place);
}

// The option with the highest log-likelihood, as the metric `acc` has it.
std::optional<Reply> chosen_option(const Json& entry) {
  const std::span<const Json> results = list_at(entry, "resps");
  std::vector<std::string> contexts;
  std::size_t best = 0;
  double highest = -HUGE_VAL;
  // For mutual information, the options follow once more, with no context.
  const auto has_context = [&](std::size_t i) { return !value_text(argument(entry, i, 0)).empty(); };
  for (std::size_t i = 0; i < results.size() && (has_context(i) || !has_context(0)); ++i) {
    if (!results[i].is_array() || results[i].empty() || !results[i][0].is_array() || results[i][0].empty())
      return std::nullopt;
    contexts.push_back(value_text(argument(entry, i, 0)));
    const double logprob = std::strtod(value_text(results[i][0][0]).c_str(), nullptr);
    if (logprob > highest) best = i;
    highest = std::max(highest, logprob);
  }
  if (contexts.size() < 2) return std::nullopt;
  // In tasks such as WinoGrande the options end the contexts, and one continuation follows them all.
  std::string shared = contexts.front();
  for (const std::string& context : contexts)
    shared.erase(std::ranges::mismatch(shared, context).in1, shared.end());
  if (shared == contexts.front() && shared == contexts.back())
    return Reply{.text = value_text(argument(entry, best, 1)), .prompt = shared};
  shared.resize(shared.find(' ') == std::string::npos ? 0 : shared.rfind(' '));
  return Reply{.text = contexts[best].substr(shared.size()), .prompt = shared};
}

void read_lm_eval_sample(const Json& entry, Log& log) {
  const std::string prompt = value_text(argument(entry, 0, 0));
  const std::string key = text_at(entry, "doc_id") + " " + std::to_string(std::hash<std::string>()(prompt));
  const auto [first, is_new] = log.first_filters.try_emplace(key, text_at(entry, "filter"));
  log.is_passed_over = !is_new && (first->second.empty() || first->second != text_at(entry, "filter"));
  if (log.is_passed_over) return;

  if (std::optional<Reply> chosen = chosen_option(entry)) log.replies.push_back(*std::move(chosen));
  for (const Json& repeats : list_at(entry, "resps")) {
    for (const Json& text : repeats) {
      if (text.is_string())
        set_sampler(argument(entry, 0, 1), log.replies.emplace_back(Reply{.text = text, .prompt = prompt}));
    }
  }
  for (Reply& reply : log.replies) {
    reply.item = text_at(entry, "doc_id");
    reply.target = text_at(entry, "target");
    // With repeats, the verdict is on them all.
    const Json& verdict = first_at(entry, {"exact_match", "acc"});
    if (log.replies.size() == 1 && (verdict == 0 || verdict == 1)) reply.correct = verdict == 1;
  }
}

}  // namespace

const Format lm_eval{"lm-evaluation-harness", is_lm_eval_sample, read_lm_eval_sample};

}  // namespace otherwords::logs

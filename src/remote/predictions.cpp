#include "remote/predictions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "remote/piece_alignment.h"

namespace otherwords::remote {
namespace {

// Drops the alternatives that have only a marker.
void check_values(WireStep& step, const Connection& connection) {
  const bool had_any = !step.top.empty();
  std::erase_if(step.top, [](const WireToken& token) { return !token.logprob; });
  if (had_any && step.top.empty() && !step.chosen.logprob)
    throw connection.wrong_reply("has a token without its log-probabilities");
  if (exceed_certainty(step.top) || step.chosen.logprob > 1e-3)
    throw connection.wrong_reply("has probabilities that add up to more than 1");
}

GivenToken given_of(const WireStep& step) {
  const double own = *step.chosen.logprob;
  const int likelier = static_cast<int>(
      std::ranges::count_if(step.top, [&](const WireToken& other) { return *other.logprob > own; }));
  GivenToken given{.logprob = std::min(own, 0.0), .rank = step.chosen.rank};
  if (likelier < std::ssize(step.top)) given.rank = likelier + 1;
  if (!given.rank) given.rank_above = likelier;
  return given;
}

}  // namespace

void keep_likeliest(std::vector<WireToken>& tokens, int count) {
  std::ranges::stable_sort(tokens, [](const WireToken& a, const WireToken& b) {
    return a.logprob != b.logprob ? a.logprob > b.logprob : a.id < b.id;
  });
  tokens.resize(std::min<std::size_t>(tokens.size(), count));
}

bool exceed_certainty(std::span<const WireToken> tokens) {
  double total = 0;
  for (const WireToken& token : tokens) total += std::exp(*token.logprob);
  return total > 1.02;
}

bool is_placeholder(const WireStep& step) { return step.chosen.logprob == 0 && step.top.empty(); }

std::vector<WireStep> steps_of_passage(std::vector<WireStep> steps, const Passage& passage,
                                       const WirePrompt& prompt, ServerVocabulary& vocabulary,
                                       Connection& connection) {
  const auto scored =
      std::span(passage.ids).subspan(std::min<std::size_t>(passage.first_scored, passage.ids.size()));
  if (scored.empty()) return {};
  if (prompt.ids.empty()) {
    steps = steps_of_text(std::move(steps), prompt.text).value_or(std::vector<WireStep>());
    if (steps.size() > scored.size()) steps.erase(steps.begin(), steps.end() - std::ssize(scored));
  }
  if (steps.size() != scored.size())
    throw connection.wrong_reply(fmt::format("has values for {} of {} tokens", steps.size(), scored.size()));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const WireToken& chosen = steps[i].chosen;
    if (prompt.ids.empty() ? chosen.bytes != vocabulary.token(scored[i]).bytes : chosen.id != scored[i])
      throw connection.wrong_reply("is about other tokens than those that were sent");
    if (!chosen.logprob &&
        std::ranges::none_of(steps[i].top, [](const WireToken& other) { return other.logprob.has_value(); }))
      throw connection.wrong_reply("has a token without its log-probabilities");
    if (!chosen.logprob || is_placeholder(steps[i])) {
      steps[i].chosen.logprob.reset();
      connection.warn(WarningCode::server_values,
                      "gave a placeholder for some tokens' log-probabilities, so those are unknown.");
    }
  }
  return steps;
}

std::vector<Prediction> predictions_of(std::vector<WireStep> steps, int top_k, ServerVocabulary& vocabulary,
                                       Connection& connection) {
  std::vector<Prediction> predictions(steps.size());
  std::vector<WireToken> shown;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    std::vector<WireToken>& top = steps[i].top;
    check_values(steps[i], connection);
    if (steps[i].chosen.logprob) predictions[i].given = given_of(steps[i]);
    keep_likeliest(top, top_k);
    shown.insert(shown.end(), top.begin(), top.end());
  }
  vocabulary.learn(shown);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    std::map<std::string, int> occurrences;
    for (const WireToken& wire : steps[i].top) {
      const int occurrence = wire.id ? 0 : occurrences[wire.bytes.value_or("")]++;
      const Token& token =
          predictions[i]
              .top.emplace_back(ScoredToken{vocabulary.token(wire, occurrence), std::min(*wire.logprob, 0.0)})
              .token;
      if (is_lossy(token.bytes) && !(wire.id && wire.bytes))
        connection.warn(WarningCode::server_values,
                        "gives no bytes for some parts of characters, which show as \uFFFD.");
    }
  }
  return predictions;
}

}  // namespace otherwords::remote

#include "answers/further.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace otherwords {
namespace {

bool have_same_values(const Fields& one, const Fields& other) {
  return std::ranges::equal(one, other,
                            [](const Field& a, const Field& b) { return value_json(a) == value_json(b); });
}

// Whether the candidates hardly ever open a chat's reply, so that their probabilities say little.
bool is_answered_later(const AnswersCondition& condition) {
  constexpr double least_opening = 0.01;
  return condition.chat && condition.frame.prefill.empty() && condition.other_probability > 1 - least_opening;
}

// Unasked, it is done for all conditions or none, since they are compared, and never for a run that would
// take hours.
std::optional<WithinSearch> unasked_search(std::span<const AnswersCondition> conditions,
                                           std::span<const PlannedCondition> planned) {
  constexpr std::size_t few_conditions = 6;
  constexpr std::size_t few_candidates = 300;
  WithinSearch search{.tokens = 32, .automatic = true};
  if (conditions.size() > few_conditions || conditions.front().answers.size() > few_candidates)
    return std::nullopt;
  for (const PlannedCondition& each : planned) {
    const ModelInfo& model = each.model->info;
    if (!model.has_whole_distribution || conditions[&each - planned.data()].blank) return std::nullopt;
    search.tokens = std::min<int>(search.tokens, model.context_tokens - std::ssize(each.prefix.ids()));
  }
  return search.tokens > 1 && std::ranges::any_of(conditions, is_answered_later) ? std::optional(search)
                                                                                 : std::nullopt;
}

}  // namespace

void forget_outdated(std::span<AnswersCondition> conditions, AnswersRequest& earlier,
                     AnswersRequest& request) {
  const bool keeps_within = have_same_values(earlier.within_fields(), request.within_fields());
  const bool keeps_why =
      have_same_values(earlier.why_fields(), request.why_fields()) && earlier.versus == request.versus;
  for (AnswersCondition& each : conditions) {
    if (each.within && (!keeps_within || each.within->paths != request.paths)) {
      each.within.reset();
      for (Answer& answer : each.answers) answer.within.reset();
    }
    if (each.why && (!keeps_why || !each.why->complete)) {
      each.why.reset();
      each.influences.clear();
    }
  }
}

void add_further(std::span<AnswersCondition> conditions, std::optional<std::size_t> versus,
                 std::span<const PlannedCondition> planned, const AnswersRequest& request,
                 RunContext& context, const GrowthListener& on_growth) {
  std::optional<WithinSearch> search =
      request.within ? WithinSearch{*request.within} : unasked_search(conditions, planned);
  if (request.within == 0) search.reset();
  if (!search && !request.why) return;
  on_growth();
  for (std::size_t place = 0; const std::vector<std::size_t>& group : group_by_model(planned)) {
    for (const std::size_t i : group) {
      if (conditions.size() > 1)
        context.part = fmt::format("Condition {} of {}: ", ++place, conditions.size());
      if (search && !conditions[i].within) {
        search->counted = !planned[i].model->info.has_whole_distribution;
        add_within(conditions[i], *search, planned[i], request, context, on_growth);
      }
      if (request.why && !conditions[i].why)
        add_influences(conditions[i], versus, planned[i], request, context, on_growth);
    }
  }
  context.part.clear();
}

}  // namespace otherwords

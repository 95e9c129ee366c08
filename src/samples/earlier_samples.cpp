#include "samples/earlier_samples.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "request/earlier.h"

namespace otherwords {
namespace {

std::vector<TokenId> ids_of(const Condition& condition) {
  std::vector<TokenId> ids(condition.prompt_tokens.size());
  std::ranges::transform(condition.prompt_tokens, ids.begin(), &Token::id);
  return ids;
}

// What the model read in each earlier condition. A document has no stand-ins, which tell apart what its
// tokens' texts do not, such as two system messages, so those come from planning its request again.
std::vector<std::vector<TokenId>> earlier_prompts(const RunContext& context) {
  const auto& conditions = context.earlier->conditions<SampleCondition>();
  std::vector<std::vector<TokenId>> prompts(conditions.size());
  std::ranges::transform(conditions, prompts.begin(), ids_of);
  if (std::ranges::none_of(prompts, [](const auto& ids) { return std::ranges::any_of(ids, is_stand_in); }))
    return prompts;
  RunContext quiet{.models = context.models, .monitor = context.monitor};
  const SamplePlan plan = plan_samples(context.earlier->request, quiet);
  // The page leaves out conditions that have no outputs.
  for (std::size_t i = 0; const PlannedCondition& planned : plan.conditions) {
    if (i < conditions.size() && conditions[i].label == planned.condition.label &&
        is_read_alike(conditions[i], planned.condition))
      prompts[i++] = ids_of(planned.condition);
  }
  return prompts;
}

void put_in_places(std::span<const Output> outputs, SampleSet& set) {
  set.outputs.resize(set.count);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const std::size_t place = outputs[i].place.value_or(i);
    if (place < set.outputs.size()) set.outputs[place] = outputs[i];
  }
}

}  // namespace

Request extend_request(const Request& request, const RunContext& context) {
  if (!context.earlier) return request;
  const Json& seed = context.earlier->request.value("seed");
  if (!request.value("seed").is_null() && request.value("seed") != seed)
    throw Error(ErrorCode::bad_request,
                "The earlier document has another seed; leave the seed out, or run without that document.");
  const int more = request.integer("more");
  Json conditions = request.value("condition");
  for (Json& own : conditions) {
    if (own.contains("count")) own["count"] = own["count"].get<int>() + more;
  }
  return request.with("seed", seed)
      .with("count", request.integer("count") + more)
      .with("condition", conditions);
}

void keep_earlier_outputs(std::span<SampleSet> sets, const SamplePlan& plan, const Request& request,
                          const RunContext& context) {
  if (!context.earlier) return;
  const std::vector<std::vector<TokenId>> prompts = earlier_prompts(context);
  std::vector<bool> taken(sets.size());
  for (std::size_t old = 0; old < prompts.size(); ++old) {
    const SampleCondition& earlier = context.earlier->conditions<SampleCondition>()[old];
    const auto is_its_set = [&](std::size_t i) {
      return !taken[i] && earlier.settings == sets[i].settings &&
             prompts[old] == ids_of(plan.conditions[i].condition) &&
             is_same_model(earlier.model, plan.conditions[i].condition.model);
    };
    std::size_t i = 0;
    while (i < sets.size() && !is_its_set(i)) ++i;
    if (i < sets.size()) {
      taken[i] = true;
      put_in_places(earlier.outputs, sets[i]);
    } else if (request.flag("resume") || request.integer("more") > 0) {
      refuse_changed_condition(earlier);
    }
  }
}

std::vector<Output> close_gaps(std::vector<Output> outputs) {
  std::vector<Output> kept;
  for (std::size_t place = 0; place < outputs.size(); ++place) {
    if (is_blank(outputs[place])) continue;
    outputs[place].place = place == kept.size() ? std::nullopt : std::optional(static_cast<int>(place));
    kept.push_back(std::move(outputs[place]));
  }
  return kept;
}

}  // namespace otherwords

#include "samples/plan.h"

#include <algorithm>
#include <utility>

#include "request/earlier.h"

namespace otherwords {
namespace {

// Changes the request's options, and those that its conditions have of their own.
void change_options(SampleRequest& request, const std::function<void(SamplingOptions&)>& change) {
  for (JsonText& own : request.condition) {
    SamplingOptions options = request.overridden_by(own);
    change(options);
    update_overrides(options.fields(), own);
  }
  change(request);
}

std::vector<TokenId> ids_of(const Condition& condition) {
  std::vector<TokenId> ids(condition.prompt_tokens.size());
  std::ranges::transform(condition.prompt_tokens, ids.begin(), &Token::id);
  return ids;
}

// What the model read in each earlier condition. A document has no stand-ins, which tell apart what its
// tokens' texts do not, such as two system messages, so those come from planning its request again.
std::vector<std::vector<TokenId>> earlier_prompts(const SamplesDocument& earlier, const RunContext& context) {
  const std::vector<SampleCondition>& conditions = earlier.conditions;
  std::vector<std::vector<TokenId>> prompts(conditions.size());
  std::ranges::transform(conditions, prompts.begin(), ids_of);
  if (std::ranges::none_of(prompts, [](const auto& ids) { return std::ranges::any_of(ids, is_stand_in); }))
    return prompts;
  auto asked = recorded_request<SampleRequest>(earlier.request);
  change_options(asked, [&](SamplingOptions& options) { keep_start_rule(earlier, options); });
  RunContext quiet = context.quiet();
  const SamplePlan plan = plan_samples(asked, quiet);
  // The page leaves out conditions that have no outputs.
  for (std::size_t i = 0; const PlannedCondition& planned : plan.conditions) {
    if (i < conditions.size() && is_same_condition(conditions[i], planned.condition))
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

void extend_request(SampleRequest& request, const SamplesDocument& earlier) {
  const std::optional<std::int64_t> seed = recorded_request<SampleRequest>(earlier.request).seed;
  if (request.seed && request.seed != seed)
    throw Error(ErrorCode::bad_request,
                "The earlier document has another seed; leave the seed out, or run without that document.",
                "seed");
  request.seed = seed;
  change_options(request, [&](SamplingOptions& options) {
    keep_start_rule(earlier, options);
    options.count += request.more;
  });
}

void keep_earlier_outputs(std::span<SampleSet> sets, const SamplePlan& plan, const Sequel& request,
                          const SamplesDocument& document, const RunContext& context) {
  const std::vector<std::vector<TokenId>> prompts = earlier_prompts(document, context);
  std::vector<bool> taken(sets.size());
  for (std::size_t old = 0; old < prompts.size(); ++old) {
    const SampleCondition& earlier = document.conditions[old];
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
    } else if (request.resume || request.more > 0) {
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

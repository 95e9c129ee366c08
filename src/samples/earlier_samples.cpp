#include "samples/plan.h"

#include <algorithm>
#include <map>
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
    if (place >= set.outputs.size()) continue;
    // It is judged anew, perhaps by other options.
    Output& kept = set.outputs[place] = outputs[i];
    kept.correct = kept.valid_json = std::nullopt;
    kept.outcome.reset();
    kept.outcome_start.reset();
    kept.target.clear();
    kept.is_judged = false;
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
  std::map<std::vector<TokenId>, std::vector<std::size_t>> free_sets;
  for (std::size_t i = 0; !prompts.empty() && i < sets.size(); ++i)
    free_sets[ids_of(plan.conditions[i].condition)].push_back(i);
  for (std::size_t old = 0; old < prompts.size(); ++old) {
    const SampleCondition& earlier = document.conditions[old];
    std::vector<std::size_t>& alike = free_sets[prompts[old]];
    const auto own = std::ranges::find_if(alike, [&](std::size_t i) {
      return earlier.settings == sets[i].settings &&
             is_same_model(earlier.model, plan.conditions[i].condition.model);
    });
    if (own != alike.end()) {
      put_in_places(earlier.outputs, sets[*own]);
      alike.erase(own);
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

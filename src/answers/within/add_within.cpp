#include "answers/further.h"

#include <fmt/format.h>

#include <algorithm>

#include "answers/blanks.h"
#include "answers/within/path_search.h"
#include "models/model_pool.h"
#include "request/pace.h"
#include "request/server_checks.h"
#include "study/inference.h"

namespace otherwords {
namespace {

constexpr std::size_t most_sought = 1000;

struct SpellingsCache {
  std::optional<TokenSpellings> spellings;
};

RandomStream stream_of(const PlannedCondition& planned, const AnswersRequest& request) {
  return random_stream(request.seed, name_in_seeds(planned.condition.model), planned.prefix, request.sampler,
                       0);
}

void announce_paths(int done, const AnswersRequest& request, Pace& pace, const RunContext& context) {
  context.announce(fmt::format("Sampled {} of {} texts{}", fmt::group_digits(done),
                               fmt::group_digits(request.paths), pace.time_left(done, request.paths)));
}

void sum_along_paths(AnswersCondition& condition, WithinSearch search, const PlannedCondition& planned,
                     const AnswersRequest& request, RunContext& context, const GrowthListener& on_growth) {
  const std::string& name = planned.model_name;
  const Tokenizer& tokenizer = *planned.model->tokenizer;
  const auto cache = context.models->cached<SpellingsCache>(name, context.monitor);
  if (!cache->spellings) cache->spellings.emplace(tokenizer, planned.model->info.vocabulary_size);
  const std::shared_ptr<WordEndSets> ends = context.models->word_end_sets(name, context.monitor);
  PathSearch paths({planned.prefix, search.tokens, request.sampler, stream_of(planned, request)},
                   condition.answers, tokenizer, *cache->spellings, *ends);
  const auto report = [&] {
    for (std::size_t i = 0; i < condition.answers.size(); ++i) condition.answers[i].within = paths.result(i);
    condition.within = search;
    on_growth();
  };
  Pace pace;
  try {
    while (search.paths < request.paths) {
      announce_paths(search.paths, request, pace, context);
      // A small first round shows something soon, and tells the others where a look ahead matters.
      const int count =
          std::min(search.paths == 0 ? std::min(paths.paths_in_a_round(), 20) : paths.paths_in_a_round(),
                   request.paths - search.paths);
      paths.add_paths(count, context.models->language_model(name, context.monitor), context.monitor);
      search.paths += count;
      // A report takes longer as the paths grow.
      const int reported = condition.within ? condition.within->paths : 0;
      if (search.paths == request.paths || (context.on_event && 10 * search.paths >= 11 * reported)) report();
    }
  } catch (const Error&) {
    if (search.paths > 0) report();
    throw;
  }
}

void count_samples(AnswersCondition& condition, WithinSearch search, const PlannedCondition& planned,
                   const AnswersRequest& request, RunContext& context, const GrowthListener& on_growth) {
  const std::vector<SoughtAnswer> sought(condition.answers.begin(), condition.answers.end());
  std::vector<int> hits(sought.size());
  SampleSet set{planned.prefix, {request.sampler, search.tokens}, stream_of(planned, request), request.paths};
  Pace pace;
  const auto count = [&](std::span<const OutputPlace> places) {
    for (const OutputPlace& place : places) {
      ++search.paths;
      for (std::size_t i = 0; i < sought.size(); ++i) {
        hits[i] += sought[i].is_in(set.outputs[place.output].text, 0) ? 1 : 0;
        const auto [low, high] = wilson(hits[i], search.paths);
        condition.answers[i].within = {static_cast<double>(hits[i]) / search.paths, low, high};
      }
    }
    condition.within = search;
    if (!pace.is_due()) return;
    announce_paths(search.paths, request, pace, context);
    on_growth();
  };
  sample_outputs(context.models->language_model(planned.model_name, context.monitor), {&set, 1},
                 context.monitor, count);
}

}  // namespace

std::int64_t check_within(const PlannedCondition& planned, std::size_t candidates,
                          const AnswersRequest& request, RunContext& context) {
  if (request.within.value_or(0) == 0) return 0;
  if (has_blank(planned.condition))
    throw Error(ErrorCode::bad_request,
                "A blank has no next tokens to look within; leave out one of the two.", "within");
  if (candidates > most_sought)
    throw Error(ErrorCode::too_large,
                fmt::format("There are {} candidates, and within can look for {}; give fewer.", candidates,
                            most_sought),
                "within");
  const auto room = planned.model->info.context_tokens - std::ssize(planned.prefix.ids());
  if (room < *request.within)
    throw Error(
        ErrorCode::too_large,
        fmt::format("{} has room for only {} tokens after the prompt; shorten the prompt, or lower within.",
                    planned.condition.model.id, std::max<std::ptrdiff_t>(room, 0)),
        "within");
  if (planned.model->info.has_whole_distribution) return 0;
  check_server_sampler(planned, request.sampler, context);
  context.warn(
      WarningCode::server_limit, "within",
      fmt::format(
          "{} gives only its likeliest tokens, so the chance within {} tokens is counted in its samples, "
          "and a rare answer gets 0.",
          planned.condition.model.id, *request.within));
  return request.paths;
}

void add_within(AnswersCondition& condition, WithinSearch search, const PlannedCondition& planned,
                const AnswersRequest& request, RunContext& context, const GrowthListener& on_growth) {
  (search.counted ? count_samples : sum_along_paths)(condition, search, planned, request, context, on_growth);
}

}  // namespace otherwords

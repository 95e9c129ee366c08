#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "models/model_pool.h"
#include "request/pace.h"
#include "samples/forks/find_forks.h"
#include "samples/study/outcomes.h"
#include "study/wording.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

constexpr std::size_t most_beginnings = 10;

// An output as far as one side of a fork.
struct Beginning {
  int condition = 0;
  bool is_after = false;
  std::string text;
  SampleSet set;
};

// The cuts are between tokens, so that the model reads what it wrote.
std::vector<Beginning> both_sides_of(const OutputSpan& member, const SamplesDocument& document,
                                     const SamplePlan& plan) {
  const Output& output = document.conditions[member.condition].outputs[member.output];
  if (!output.tokens) return {};
  const std::span<const OutputToken> tokens = *output.tokens;
  const auto before = std::ranges::upper_bound(tokens, member.start, {}, &OutputToken::end);
  auto after = std::ranges::lower_bound(tokens, member.end, {}, &OutputToken::end);
  if (after == tokens.end()) return {};
  // All the tokens of one character end together, and so do those that ended the output.
  after = std::ranges::upper_bound(tokens, after->end, {}, &OutputToken::end);
  if (after == tokens.end()) return {};
  std::vector<Beginning> sides;
  for (const auto end : {before, after}) {
    const std::span<const TokenId> prompt = plan.conditions[member.condition].prefix.ids();
    std::vector<TokenId> ids(prompt.begin(), prompt.end());
    std::ranges::transform(tokens.begin(), end, std::back_inserter(ids), &OutputToken::id);
    SampleSettings settings = plan.settings[member.condition];
    settings.length -= static_cast<int>(end - tokens.begin());
    sides.push_back({member.condition,
                     end == after,
                     std::string(IndexedText(output.text).slice(0, end == tokens.begin() ? 0 : end[-1].end)),
                     {Prefix(std::move(ids)), std::move(settings)}});
  }
  return sides;
}

// They are spread over the fork's outputs, whatever those came to.
std::vector<Beginning> beginnings_of(const Fork& fork, const SamplesDocument& document,
                                     const SamplePlan& plan, const SampleRequest& request) {
  std::vector<Beginning> all;
  const std::size_t count = std::min(fork.members.size(), most_beginnings);
  for (std::size_t i = 0; i < count; ++i)
    std::ranges::move(both_sides_of(fork.members[i * fork.members.size() / count], document, plan),
                      std::back_inserter(all));
  const int pairs = static_cast<int>(all.size() / 2);
  // A repeat that no condition has, or a fork at the very start would draw the same outputs again.
  for (int repeat = -1; Beginning & each : all) {
    each.set.count = (request.fork_samples + pairs - 1) / pairs;
    each.set.stream = random_stream(*request.seed, name_in_seeds(document.conditions[each.condition].model),
                                    each.set.prefix, each.set.settings.sampler, repeat--);
  }
  return all;
}

void sample_beginnings(std::span<Beginning> all, const SamplePlan& plan, int number, RunContext& context) {
  std::map<std::string, std::vector<Beginning*>> by_model;
  for (Beginning& each : all) by_model[plan.conditions[each.condition].model_name].push_back(&each);
  const std::int64_t total = std::ssize(all) * all.front().set.count;
  std::int64_t done = 0;
  Pace pace;
  for (const auto& [name, own] : by_model) {
    std::vector<SampleSet> sets(own.size());
    std::ranges::transform(own, sets.begin(), &Beginning::set);
    sample_outputs(
        context.models->language_model(name, context.monitor), sets, context.monitor,
        [&](std::span<const OutputPlace> places) {
          done += std::ranges::count_if(places, [&](const OutputPlace& each) {
            return sets[each.set].outputs[each.output].finish.has_value();
          });
          if (pace.is_due())
            context.announce(fmt::format("Testing fork {}: {} of {} outputs done", number, done, total));
        });
    for (std::size_t i = 0; i < own.size(); ++i) own[i]->set = std::move(sets[i]);
  }
}

ForkTest judge_beginnings(const Fork& fork, std::span<const Beginning> all, const SamplesDocument& document,
                          const SampleRequest& request) {
  const Judge judge(request, "");
  TwoSamples table;
  for (const Beginning& each : all) {
    SampleCondition condition{static_cast<const Condition&>(document.conditions[each.condition])};
    for (const Output& output : each.set.outputs) condition.outputs.push_back({each.text + output.text});
    std::ignore = judge.judge({&condition, 1});
    const auto hits = std::ranges::count_if(condition.outputs, [&](const Output& output) {
      if (judge.finds_outcomes() && !output.outcome) return false;
      return fork.kind == OutcomeKind::correct
                 ? output.correct == (fork.outcome == "right")
                 : output.outcome && outcome_key(*output.outcome) == outcome_key(fork.outcome);
    });
    (each.is_after ? table.hits_a : table.hits_b) += static_cast<int>(hits);
    (each.is_after ? table.size_a : table.size_b) += each.set.count;
  }
  const double after = static_cast<double>(table.hits_a) / table.size_a;
  const double before = static_cast<double>(table.hits_b) / table.size_b;
  const auto [low, high] = newcombe(table);
  return {static_cast<int>(all.size() / 2), table.size_a, before, after, after - before, low, high};
}

std::optional<ForkTest> earlier_test(const Fork& fork, const SampleRequest& request,
                                     const SamplesDocument& earlier) {
  if (!earlier.forks) return std::nullopt;
  const auto asked = recorded_request<SampleRequest>(earlier.request);
  const auto settings_of = [](const SampleRequest& each) {
    return std::tie(each.extract, each.extract_last, each.expect, each.check, each.fork_samples);
  };
  const auto same = std::ranges::find_if(*earlier.forks, [&](const Fork& other) {
    return std::tie(other.label, other.outcome, other.members) ==
           std::tie(fork.label, fork.outcome, fork.members);
  });
  return same != earlier.forks->end() && settings_of(asked) == settings_of(request) ? same->test
                                                                                    : std::nullopt;
}

}  // namespace

void require_testable(const SamplePlan& plan, const SampleRequest& request) {
  if (request.test_fork.empty()) return;
  if (!request.own_outcome.empty() ||
      (request.extract.empty() && request.expect.empty() && request.check == "none"))
    throw Error(
        ErrorCode::bad_request,
        "A fork is tested by the outcomes of new samples; give extract, expect or check to judge them by.",
        "test_fork");
  for (const PlannedCondition& each : plan.conditions) {
    if (!each.model->info.has_whole_distribution)
      throw Error(
          ErrorCode::bad_request,
          fmt::format("{} cannot go on from the middle of its own output; test forks with a local model.",
                      each.condition.model.id),
          "test_fork");
  }
}

void test_forks(SamplesDocument& document, const SamplePlan& plan, const SampleRequest& request,
                const SamplesDocument& earlier, RunContext& context) {
  const std::size_t count = document.forks ? document.forks->size() : 0;
  for (const int number : request.test_fork) {
    if (std::cmp_greater(number, count)) {
      context.warn(WarningCode::unused_option, "test_fork",
                   fmt::format("There is no fork {} to test, since the outputs have {}.", number,
                               counted(count, "fork")));
      continue;
    }
    Fork& fork = (*document.forks)[number - 1];
    if (!fork.test) fork.test = earlier_test(fork, request, earlier);
    if (fork.test) continue;
    std::vector<Beginning> all = beginnings_of(fork, document, plan, request);
    if (all.empty()) {
      context.warn(WarningCode::unused_option, "test_fork",
                   fmt::format("Fork {} cannot be tested, since its outputs end with it.", number));
      continue;
    }
    sample_beginnings(all, plan, number, context);
    fork.test = judge_beginnings(fork, all, document, request);
  }
}

}  // namespace otherwords

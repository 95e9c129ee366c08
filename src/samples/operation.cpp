#include "samples/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <set>
#include <utility>

#include "explore/reasoning.h"
#include "explore/sampling.h"
#include "formats/samples_json.h"
#include "samples/earlier_samples.h"
#include "samples/graph_maker.h"
#include "models/model_pool.h"
#include "samples/statistics_maker.h"
#include "samples/plan.h"
#include "request/server_checks.h"
#include "text/text_change.h"

namespace otherwords {
namespace {

// Without a server's address or a folder's path, so that moving a model changes none of its samples.
std::string name_in_seeds(const ModelReference& model) {
  if (model.server) return model.server->model;
  return model.revision ? model.id : std::filesystem::weakly_canonical(model.id).filename().string();
}

std::vector<SampleSet> make_sets(const SamplePlan& plan, std::uint64_t seed) {
  std::vector<SampleSet> sets;
  std::map<RandomStream, int> repeats;
  for (std::size_t i = 0; i < plan.conditions.size(); ++i) {
    const PlannedCondition& planned = plan.conditions[i];
    const std::string model = name_in_seeds(planned.condition.model);
    const auto stream = [&](int repeat) {
      return random_stream(seed, model, planned.prefix, plan.settings[i].sampler, repeat);
    };
    sets.push_back({planned.prefix, plan.settings[i], stream(repeats[stream(0)]++), plan.counts[i]});
  }
  return sets;
}

// Passes on the outputs that have changed, a few times a second.
class OutputNews {
 public:
  OutputNews(std::span<const SampleSet> sets, std::span<const std::size_t> conditions,
             const RunContext& context)
      : sets_(sets), conditions_(conditions), context_(&context) {}

  void add(std::span<const OutputPlace> places) {
    changed_.insert(places.begin(), places.end());
    if (Clock::now() >= due_) send();
  }

  void send() {
    due_ = Clock::now() + std::chrono::milliseconds(100);
    std::ptrdiff_t done = 0;
    int total = 0;
    for (const SampleSet& set : sets_) {
      done +=
          std::ranges::count_if(set.outputs, [](const Output& output) { return output.finish.has_value(); });
      total += set.count;
    }
    Json outputs = Json::array();
    std::size_t tokens = 0;
    for (const OutputPlace& place : std::exchange(changed_, {})) {
      const Output& output = sets_[place.set].outputs[place.output];
      tokens = std::max(tokens, output.tokens ? output.tokens->size() : 0);
      if (context_->on_event) outputs.push_back(news_of(place, output));
    }
    context_->on_activity(fmt::format("Sampling: {} of {} outputs done{}", done, total,
                                      tokens > 0 ? fmt::format(", token {}", tokens) : ""));
    if (outputs.empty()) return;
    context_->on_event(
        {{"event", context_->wants_additions ? "additions" : "outputs"}, {"outputs", outputs}});
  }

 private:
  using Clock = std::chrono::steady_clock;

  Json news_of(const OutputPlace& place, const Output& output) {
    Json news{{"condition", conditions_[place.set]}, {"output", place.output}};
    if (context_->wants_additions) {
      const TextChange change = change_between(std::exchange(sent_[place], output.text), output.text);
      news["removed"] = change.removed;
      news["added"] = change.added;
      if (output.finish) sent_.erase(place);
    } else {
      news["text"] = output.text;
    }
    news["finish"] = finish_json(output.finish);
    return news;
  }

  std::span<const SampleSet> sets_;
  std::span<const std::size_t> conditions_;
  const RunContext* context_;
  std::set<OutputPlace> changed_;
  std::map<OutputPlace, std::string> sent_;  // What the client has of each output that still grows.
  Clock::time_point due_;
};

// Sets finished replies apart from their reasoning, and ends a run whose length reasoning uses up.
class ReplyWatch {
 public:
  ReplyWatch(std::span<SampleSet> sets, std::span<const std::size_t> group,
             std::span<const SampleCondition> conditions)
      : sets_(sets), group_(group), conditions_(conditions), replied_(sets.size()), empty_(sets.size()) {
    for (std::size_t i = 0; i < sets.size(); ++i)
      replied_[i] = static_cast<int>(
          std::ranges::count_if(sets[i].outputs, [](const Output& kept) { return !kept.text.empty(); }));
  }

  void see(std::span<const OutputPlace> places) {
    for (const OutputPlace& place : places) {
      const SampleCondition& condition = conditions_[group_[place.set]];
      Output& output = sets_[place.set].outputs[place.output];
      if (!condition.chat || !output.finish) continue;
      set_reasoning_apart(output, condition.prompt_tokens);
      // A token or two may be only a part of a character.
      const bool is_used_up = output.text.empty() && output.finish == Finish::length &&
                              (!output.reasoning.empty() || condition.settings->length > 4);
      ++(is_used_up ? empty_ : replied_)[place.set];
    }
    for (const OutputPlace& place : places) {
      const SampleCondition& condition = conditions_[group_[place.set]];
      if (replied_[place.set] > 0 || empty_[place.set] == 0 ||
          std::reduce(empty_.begin(), empty_.end()) < std::min<int>(telling_outputs, sets_[place.set].count))
        continue;
      throw Error(
          ErrorCode::failed,
          fmt::format(
              "{} used all {} tokens for reasoning, and so wrote no reply; set reasoning to off or low, "
              "or raise the length.",
              condition.model.id, condition.settings->length));
    }
  }

 private:
  std::span<SampleSet> sets_;
  std::span<const std::size_t> group_;
  std::span<const SampleCondition> conditions_;
  std::vector<int> replied_;
  std::vector<int> empty_;
};

// Fills the conditions of one model, as far as it gets before a stop or a failure.
void sample_group(const std::string& model_name, std::vector<SampleSet> sets,
                  std::span<const std::size_t> group, RunContext& context,
                  std::span<SampleCondition> conditions) {
  OutputNews news(sets, group, context);
  std::vector<OutputPlace> known;
  std::map<OutputPlace, Output> unfinished;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (std::size_t i = 0; i < sets[set].outputs.size(); ++i) {
      const Output& kept = sets[set].outputs[i];
      if (is_blank(kept)) continue;
      known.push_back({set, i});
      if (!kept.finish) unfinished[{set, i}] = kept;
    }
  }
  news.add(known);
  ReplyWatch replies(sets, group, conditions);
  std::exception_ptr interruption;
  try {
    LanguageModel& model = context.models->language_model(model_name, context.monitor);
    sample_outputs(model, sets, context.monitor, [&](std::span<const OutputPlace> places) {
      replies.see(places);
      news.add(places);
      // A server's next output may be long in coming.
      if (!model.info().has_whole_distribution) news.send();
    });
  } catch (const Error&) {
    interruption = std::current_exception();
  }
  news.send();
  // An unfinished output is drawn again from its start, and a second stop must not leave less of it.
  for (const auto& [place, kept] : unfinished) {
    Output& output = sets[place.set].outputs[place.output];
    if (!output.finish && output.text.size() < kept.text.size()) output = kept;
  }
  for (std::size_t i = 0; i < sets.size(); ++i)
    conditions[group[i]].outputs = close_gaps(std::move(sets[i].outputs));
  if (interruption) std::rethrow_exception(interruption);
}

void announce_conditions(std::span<const SampleCondition> conditions, const SamplePlan& plan,
                         std::uint64_t seed, const RunContext& context) {
  if (!context.on_event) return;
  Json event{{"event", "conditions"}, {"seed", seed}, {"conditions", Json::array()}, {"counts", plan.counts}};
  for (const SampleCondition& condition : conditions) {
    std::string text;
    append_condition(text, condition);
    event["conditions"].push_back(Json::parse(text));
  }
  context.on_event(event);
}

void warn_of_cut_replies(std::span<const SampleCondition> conditions, RunContext& context) {
  for (const SampleCondition& condition : conditions) {
    const auto cut = std::ranges::count(condition.outputs, std::optional(Finish::length), &Output::finish);
    if (!condition.chat || cut * 10 <= std::ssize(condition.outputs)) continue;
    context.warn(fmt::format(
        "{} of {} replies{} were cut off at {} tokens; raise the length to see how they end.", cut,
        condition.outputs.size(), conditions.size() > 1 ? fmt::format(" for \"{}\"", condition.label) : "",
        condition.settings->length));
  }
}

void check_budget(std::span<const SampleSet> sets, const SamplePlan& plan, const Request& request,
                  const RunContext& context) {
  RequestBudget budget;
  for (std::size_t i = 0; i < sets.size(); ++i)
    budget.add(plan.conditions[i],
               std::ssize(missing_places(sets.subspan(i, 1), plan.conditions[i].model->info)));
  budget.check(request, context);
}

Document run_sample(const Request& given, RunContext& context) {
  const Request request = extend_request(given, context);
  // Short enough to type again.
  const std::uint64_t seed =
      request.number_if_any("seed") ? request.large_integer("seed") : std::random_device()() % 1'000'000'000;
  const SamplePlan plan = plan_samples(request, context);
  std::vector<SampleSet> sets = make_sets(plan, seed);
  keep_earlier_outputs(sets, plan, request, context);
  check_budget(sets, plan, request, context);
  GraphMaker maker(request, context);
  const StatisticsMaker statistician(request, context);
  std::vector<SampleCondition> conditions;
  conditions.reserve(sets.size());
  for (std::size_t i = 0; i < sets.size(); ++i)
    conditions.push_back({plan.conditions[i].condition, plan.settings[i]});
  announce_conditions(conditions, plan, seed, context);
  // In case the run ends before their model's turn.
  for (std::size_t i = 0; i < sets.size(); ++i) conditions[i].outputs = close_gaps(sets[i].outputs);

  std::optional<WordGraph> graph;
  std::optional<Statistics> statistics;
  bool sampled = false;
  try {
    for (const std::vector<std::size_t>& group : group_by_model(plan.conditions)) {
      std::vector<SampleSet> own(group.size());
      std::ranges::transform(group, own.begin(), [&](std::size_t index) { return sets[index]; });
      sample_group(plan.conditions[group.front()].model_name, std::move(own), group, context, conditions);
    }
    sampled = true;
    graph = maker.make(conditions, seed);
    statistics = statistician.make(conditions, *graph, seed);
  } catch (const Error& error) {
    if (std::ranges::all_of(conditions, [](const SampleCondition& each) { return each.outputs.empty(); }))
      throw;
    const std::string_view loss = graph ? "There are no statistics." : "Only equal words are merged.";
    if (error.code() == ErrorCode::cancelled) {
      context.warn(fmt::format("The run was stopped{}. {}",
                               sampled ? "" : ", so outputs may be missing or unfinished", loss));
    } else if (sampled && error.code() == ErrorCode::network) {
      context.warn(fmt::format("{} {}", error.what(), loss));
    } else {
      context.keep_despite(error);
      context.warn(fmt::format(
          "{}{}", sampled ? "" : "Short outputs arrive first, so these may not be typical. ", loss));
    }
    if (!graph) graph = maker.make_quickly(conditions, seed);
  }
  warn_of_cut_replies(conditions, context);
  return {.request_json = request.with("seed", seed).json_text(),
          .conditions = std::move(conditions),
          .graph = std::move(graph),
          .statistics = std::move(statistics)};
}

}  // namespace

Operation sample_operation() {
  return {.name = "sample",
          .schema = "Sample",
          .summary = "Sample many outputs, and draw what they share and where they part.",
          .fields = sample_fields(),
          .run = run_sample};
}

}  // namespace otherwords

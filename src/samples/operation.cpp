#include "samples/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <utility>

#include "explore/output.h"
#include "explore/sampling.h"
#include "models/model_pool.h"
#include "record/schema.h"
#include "request/pace.h"
#include "request/server_checks.h"
#include "samples/analysis.h"
#include "samples/forks/find_forks.h"
#include "samples/plan.h"
#include "samples/study/study.h"
#include "text/text_change.h"

namespace otherwords {
namespace {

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

struct SampleStartEvent {
  std::uint64_t seed = 0;
  std::span<const SampleCondition> conditions;
  std::vector<int> counts;

  void visit_fields(FieldVisitor& field) {
    field.record("SampleStartEvent", "Sampling begins.");
    field.constant("event", "conditions");
    field("seed", seed);
    field.derived("conditions", conditions, "With no outputs yet.");
    field("counts", counts, "How many each will have.");
  }
};

struct OutputsEvent {
  struct Item {
    std::size_t condition = 0;
    std::size_t output = 0;
    std::string text;
    std::optional<Finish> finish;

    void visit_fields(FieldVisitor& field) {
      field("condition", condition);
      field("output", output);
      field("text", text, "All of it so far.");
      field("finish", finish, "Null while it grows.");
    }
  };

  std::vector<Item> outputs;

  void visit_fields(FieldVisitor& field) {
    field.record("OutputsEvent", "Outputs that have grown or ended since the last such event.");
    field.constant("event", "outputs");
    field("outputs", outputs);
  }
};

struct AdditionsEvent {
  struct Item {
    std::size_t condition = 0;
    std::size_t output = 0;
    TextChange change;
    std::optional<Finish> finish;

    void visit_fields(FieldVisitor& field) {
      field("condition", condition);
      field("output", output);
      field("removed", change.removed,
            "How many code points to take from the end first, such as the start of a stop string or part of "
            "a character.");
      field("added", change.added, "What to append then.");
      field("finish", finish, "Null while it grows.");
    }
  };

  std::vector<Item> outputs;

  void visit_fields(FieldVisitor& field) {
    field.record("AdditionsEvent",
                 "In place of `outputs` events, if the request has the header `Prefer: additions`: how each "
                 "output's text has changed since its last such event. A text starts empty.");
    field.constant("event", "additions");
    field("outputs", outputs);
  }
};

// Of the whole run, over all its models.
struct SampleProgress {
  std::int64_t done = 0;
  std::int64_t total = 0;
  Pace pace;
};

// Passes on the outputs that have changed, a few times a second.
class OutputReporter {
 public:
  OutputReporter(std::span<const SampleSet> sets, std::span<const std::size_t> conditions,
                 SampleProgress& progress, const RunContext& context)
      : sets_(sets), conditions_(conditions), progress_(&progress), context_(&context) {}

  void add(std::span<const OutputPlace> places) {
    changed_.insert(places.begin(), places.end());
    if (progress_->pace.is_due()) send();
  }

  void send() {
    OutputsEvent whole;
    AdditionsEvent additions;
    std::size_t tokens = 0;
    for (const OutputPlace& place : std::exchange(changed_, {})) {
      const Output& output = sets_[place.set].outputs[place.output];
      tokens = std::max(tokens, output.tokens ? output.tokens->size() : 0);
      if (context_->wants_additions) {
        additions.outputs.push_back({conditions_[place.set], place.output,
                                     change_between(std::exchange(sent_[place], output.text), output.text),
                                     output.finish});
        if (output.finish) sent_.erase(place);
      } else if (context_->on_event) {
        whole.outputs.push_back({conditions_[place.set], place.output, output.text, output.finish});
      }
    }
    const std::string left = progress_->pace.time_left(progress_->done, progress_->total);
    const std::string activity =
        fmt::format("Sampling: {} of {} outputs done{}", fmt::group_digits(progress_->done),
                    fmt::group_digits(progress_->total),
                    left.empty() && tokens > 0 ? fmt::format(", token {}", tokens) : left);
    context_->on_activity(activity);
    if (!left.empty()) context_->send(ActivityEvent{activity});
    if (!whole.outputs.empty()) context_->send(whole);
    if (!additions.outputs.empty()) context_->send(additions);
  }

 private:
  std::span<const SampleSet> sets_;
  std::span<const std::size_t> conditions_;
  SampleProgress* progress_;
  const RunContext* context_;
  std::set<OutputPlace> changed_;
  std::map<OutputPlace, std::string> sent_;  // What the client has of each output that still grows.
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
              condition.model.id, condition.settings->length),
          "reasoning");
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
                  std::span<const std::size_t> group, SampleProgress& progress, RunContext& context,
                  std::span<SampleCondition> conditions) {
  OutputReporter reporter(sets, group, progress, context);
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
  reporter.add(known);
  ReplyWatch replies(sets, group, conditions);
  std::exception_ptr interruption;
  try {
    LanguageModel& model = context.models->language_model(model_name, context.monitor);
    sample_outputs(model, sets, context.monitor, [&](std::span<const OutputPlace> places) {
      replies.see(places);
      // A server's output arrives whole.
      progress.done += std::ranges::count_if(places, [&](const OutputPlace& each) {
        return !model.info().has_whole_distribution || sets[each.set].outputs[each.output].finish;
      });
      reporter.add(places);
      // A server's next output may be long in coming.
      if (!model.info().has_whole_distribution) reporter.send();
    });
  } catch (const Error&) {
    interruption = std::current_exception();
  }
  reporter.send();
  // An unfinished output is drawn again from its start, and a second stop must not leave less of it.
  for (const auto& [place, kept] : unfinished) {
    Output& output = sets[place.set].outputs[place.output];
    if (!output.finish && output.text.size() < kept.text.size()) output = kept;
  }
  for (std::size_t i = 0; i < sets.size(); ++i)
    conditions[group[i]].outputs = close_gaps(std::move(sets[i].outputs));
  if (interruption) std::rethrow_exception(interruption);
}

// Of each condition, or of all together where they are a study's many.
void warn_of_cut_replies(std::span<const SampleCondition> conditions, RunContext& context) {
  const auto warn_of = [&](std::span<const SampleCondition> some, const std::string& which) {
    std::size_t cut = 0;
    std::size_t replies = 0;
    int length = 0;
    for (const SampleCondition& each : some) {
      if (!each.chat) continue;
      cut += std::ranges::count(each.outputs, std::optional(Finish::length), &Output::finish);
      replies += each.outputs.size();
      length = std::max(length, each.settings->length);
    }
    if (cut * 10 <= replies) return;
    context.warn(
        WarningCode::cut_replies, "length",
        fmt::format("{} of {} replies{} were cut off at {} tokens; raise the length to see how they end.",
                    cut, replies, which, length));
  };
  if (conditions.size() == 1 || conditions.size() > few_levels) return warn_of(conditions, "");
  for (const SampleCondition& each : conditions) warn_of({&each, 1}, fmt::format(" for \"{}\"", each.label));
}

void check_budget(std::span<const SampleSet> sets, const SamplePlan& plan, const SampleRequest& request,
                  const RunContext& context) {
  RequestBudget budget;
  for (std::size_t i = 0; i < sets.size(); ++i)
    budget.add(plan.conditions[i],
               std::ssize(missing_places(sets.subspan(i, 1), plan.conditions[i].model->info)));
  budget.check(request, context);
}

void sample_all(const SamplePlan& plan, std::span<const SampleSet> sets,
                std::span<SampleCondition> conditions, RunContext& context) {
  SampleProgress progress{.done = plan.total_count(), .total = plan.total_count()};
  for (std::size_t i = 0; i < sets.size(); ++i)
    progress.done -= std::ssize(missing_places(sets.subspan(i, 1), plan.conditions[i].model->info));
  for (const std::vector<std::size_t>& group : group_by_model(plan.conditions)) {
    std::vector<SampleSet> own(group.size());
    std::ranges::transform(group, own.begin(), [&](std::size_t index) { return sets[index]; });
    sample_group(plan.conditions[group.front()].model_name, std::move(own), group, progress, context,
                 conditions);
  }
}

// Whatever cuts the run short, the outputs that have arrived get a graph, if there are few enough conditions
// to draw.
void sample_and_analyse(SamplesDocument& document, const SamplePlan& plan, std::span<const SampleSet> sets,
                        const std::optional<OutputStudies>& studies, const SampleRequest& request,
                        RunContext& context) {
  std::vector<SampleCondition>& conditions = document.conditions;
  std::optional<GraphMaker> graph;
  std::optional<StatisticsMaker> statistics;
  if (conditions.size() <= limits::conditions) {
    graph.emplace(request, context);
    statistics.emplace(request, studies.has_value(), context);
  }
  context.send(SampleStartEvent{static_cast<std::uint64_t>(*request.seed), conditions, plan.counts});
  // In case the run ends before their model's turn.
  for (std::size_t i = 0; i < sets.size(); ++i) conditions[i].outputs = close_gaps(sets[i].outputs);

  bool sampled = false;
  bool merged = false;
  const auto loss = [&] {
    return merged ? Warning{WarningCode::no_statistics, "", "There are no statistics."}
                  : Warning{WarningCode::unmerged, "merge", "Only equal words are merged."};
  };
  const auto work = [&] {
    sample_all(plan, sets, conditions, context);
    sampled = true;
    if (!graph) return;
    try {
      document.graph = graph->make(conditions, *request.seed);
      merged = true;
      add_outline(document, request, *request.seed, context);
      statistics->add_to(document, *request.seed,
                         studies && studies->has_items() ? PairTests::none : PairTests::all);
    } catch (const Error& error) {
      // An embedder that cannot be fetched leaves the run whole.
      if (error.code() != ErrorCode::network) throw;
      context.warn(loss().code, "embedder", fmt::format("{} {}", error.what(), loss().text));
    }
  };
  using enum RunContext::Ending;
  const auto ending = context.attempt(work, [&](RunContext::Ending) {
    return std::ranges::any_of(conditions, [](const SampleCondition& each) { return !each.outputs.empty(); });
  });
  if (ending == stopped)
    context.warn(
        WarningCode::stopped, "",
        fmt::format("The run was stopped{}.", sampled ? "" : ", so outputs may be missing or unfinished"));
  if (ending == failed && !sampled)
    context.warn(WarningCode::atypical, "", "Short outputs arrive first, so these may not be typical.");
  if (!graph) return;
  if (ending != whole) context.warn(loss().code, loss().field, loss().text);
  if (!merged) document.graph = graph->make_quickly(conditions, *request.seed);
}

// A table of many rows, each of which is sampled in several ways.
bool compares_over_rows(std::span<const SampleCondition> conditions) {
  std::set<std::optional<int>> rows;
  for (const SampleCondition& each : conditions) rows.insert(each.row_line);
  return rows.size() > few_levels && conditions.size() > rows.size();
}

}  // namespace

std::unique_ptr<Document> SampleRequest::run(RunContext& context) {
  SamplesDocument begun;
  if (take_earlier(begun, SamplesDocument::kind)) extend_request(*this, begun);
  if (!seed) seed = std::random_device()() % 1'000'000'000;  // Short enough to type again.
  const SamplePlan plan = plan_samples(*this, context);
  std::vector<SampleSet> sets = make_sets(plan, *seed);
  keep_earlier_outputs(sets, plan, *this, begun, context);
  check_budget(sets, plan, *this, context);
  require_testable(plan, *this);
  auto document = std::make_unique<SamplesDocument>();
  for (std::size_t i = 0; i < sets.size(); ++i)
    document->conditions.push_back({plan.conditions[i].condition, plan.settings[i]});
  std::optional<OutputStudies> studies;
  if (wants_study(has_measures() || !by.empty(), compares_over_rows(document->conditions), sets.size()))
    studies.emplace(*this, *this, "", *document, plan.total_count());
  sample_and_analyse(*document, plan, sets, studies, *this, context);
  // What has been sampled is worth more than its summary, and can be judged again.
  const auto summarize = [&] {
    studies->add_to(*document, context);
    if (context.was_cut_short()) return;
    add_forks(*document, *this, *seed, context);
    test_forks(*document, plan, *this, begun, context);
  };
  if (studies) context.attempt(summarize, [](RunContext::Ending) { return true; });
  warn_of_cut_replies(document->conditions, context);
  return document;
}

Operation sample_operation() {
  return {.name = "sample",
          .schema = "Sample",
          .summary = "Sample many outputs, and draw what they share and where they part.",
          .kind = SamplesDocument::kind,
          .file_option = "prompt_file",
          .new_request = make<Request, SampleRequest>,
          .new_document = make<Document, SamplesDocument>,
          .events = {visit_blank<SampleStartEvent>, visit_blank<OutputsEvent>, visit_blank<AdditionsEvent>,
                     visit_blank<ActivityEvent>}};
}

}  // namespace otherwords

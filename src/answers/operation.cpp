#include "answers/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "answers/blanks.h"
#include "answers/candidates.h"
#include "answers/further.h"
#include "answers/preview.h"
#include "answers/scoring.h"
#include "answers/study.h"
#include "core/utf8.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "record/schema.h"
#include "request/conditions.h"
#include "request/document.h"
#include "request/earlier.h"
#include "request/limits.h"
#include "request/pace.h"
#include "request/prompt_encoding.h"
#include "request/server_checks.h"
#include "request/word_lists.h"
#include "text/units.h"
#include "text/visible.h"

namespace otherwords {
namespace {

// Holtzman et al. (2021) usually take the prompt's ending. Ours is at most two words of its last line, and
// never all of it.
std::string usual_premise(const std::string& prompt) {
  const std::vector<ByteRange> words = find_words(prompt, WordRule::whitespace);
  if (words.size() < 2) return "";
  const ByteRange before_last = words[words.size() - 2];
  const bool takes_two = words.size() > 2 && prompt.find('\n', before_last.end) >= words.back().begin;
  return prompt.substr(takes_two ? before_last.begin : words.back().begin);
}

std::vector<Answer> with_tokens(std::vector<Answer> answers, const PlannedCondition& planned,
                                TypedSpecials specials) {
  const ContinuationEncoder encoder(*planned.model->tokenizer, planned.prefix.ids(), specials);
  std::set<std::vector<TokenId>> seen;
  std::size_t longest = 0;
  for (Answer& answer : answers) {
    for (AnswerForm& form : answer.forms) {
      refuse_overlong(form.text, planned.model->info);
      Continuation encoded = encoder.encode(form.text);
      if (encoded.ids.empty() && !find_words(form.text, WordRule::whitespace).empty()) {
        throw Error(
            ErrorCode::bad_request,
            fmt::format(
                "The tokenizer of {} has no tokens for \"{}\"; leave it out, or choose another model.",
                planned.model->info.reference.id, shortened(answer.text, 60)),
            "answer");
      }
      longest = std::max(longest, encoded.ids.size());
      // A tokenizer may drop case or spaces, and then two forms are one event.
      if (seen.insert(encoded.ids).second) form.token_ids = std::move(encoded.ids);
      form.retokenized = encoded.retokenized;
    }
    std::erase_if(answer.forms, [](const AnswerForm& form) { return form.token_ids.empty(); });
  }
  const ModelInfo& model = planned.model->info;
  if (std::cmp_greater(planned.prefix.ids().size() + longest, model.context_tokens)) {
    throw Error(ErrorCode::too_large,
                fmt::format("The prompt has {} tokens and an answer has {}, but {} has room for only {} in "
                            "all; shorten them.",
                            planned.prefix.ids().size(), longest, model.reference.id, model.context_tokens),
                "prompt");
  }
  return answers;
}

void warn_of_pitfalls(const AnswersCondition& condition, RunContext& context) {
  const std::string& text = condition.chat ? condition.frame.prefill : condition.prompt;
  const std::vector<ByteRange> words = find_words(text, WordRule::whitespace);
  const std::string last =
      words.empty() ? "" : text.substr(words.back().begin, words.back().end - words.back().begin);
  if (last == "a" || last == "an" || last == "An") {
    context.warn(
        WarningCode::article, "articles",
        fmt::format("A prompt ends in \"{}\", which favours the candidates whose first sound fits it; remove "
                    "it and turn on articles.",
                    last));
  }
  for (const Answer& answer : condition.answers) {
    for (const AnswerForm& form : answer.forms) {
      if (!form.end_logprob && ends_in_unspaced_script(form.text)) {
        context.warn(
            WarningCode::unspaced_script, "answer",
            "In a script without spaces nothing shows that a word is over, so such an answer includes the "
            "longer words that begin with it.");
      }
      if (form.retokenized && form.logprob && std::exp(*form.logprob - *answer.logprob) > 0.05) {
        context.warn(
            WarningCode::retokenized, "answer",
            "A token would span the end of a prompt and the start of an answer; each keeps its own tokens, "
            "and such forms are marked.");
      }
    }
  }
}

// The condition with its premise in the place of its prompt.
PlannedCondition under_premise(const PlannedCondition& planned, const std::string& premise,
                               const AnswersRequest& request, RunContext& context) {
  // Only what the encoding reads, since a table of values may be large.
  PromptOptions options{.model = request.model,
                        .start = request.start,
                        .chat = planned.condition.chat ? "on" : "off",
                        .reasoning = request.reasoning,
                        .special = request.special};
  if (premise.empty() && is_stand_in(planned.prefix.ids().front())) {
    options.start = "newline";
    if (!planned.condition.chat)
      context.warn(WarningCode::premise, "premise",
                   fmt::format("{} takes no start token, so for PMI the empty premise is a line break.",
                               planned.condition.model.id));
  } else if (premise.empty() && request.start == "none") {
    options.start = "auto";
  }
  RunContext quiet = context.quiet();  // The prompt has had the same warnings.
  return {
      .prefix = Prefix(encode_prompt(premise, planned.condition.frame, *planned.model, options, quiet).ids),
      .model = planned.model};
}

std::size_t count_forms(std::span<const Answer> answers) {
  std::size_t count = 0;
  for (const Answer& answer : answers) count += answer.forms.size();
  return count;
}

// Scores the planned conditions' answers, as many conditions at a time as fill a forward pass.
class AnswersRun {
 public:
  AnswersRun(const AnswersRequest& request, std::span<const ListEntry> entries,
             std::span<const PlannedCondition> planned, RunContext& context)
      : request_(&request),
        entries_(entries),
        planned_(planned),
        context_(&context),
        encoded_(planned.size()) {}

  [[nodiscard]] std::vector<Answer> candidates_of(const PlannedCondition& each) const {
    return spell_candidates(entries_, each.condition.values, *request_, *context_);
  }

  // Checks those that have no answers yet, before any weights are loaded.
  void encode(std::span<const AnswersCondition> conditions) {
    for (std::size_t i = 0; i < planned_.size(); ++i) {
      context_->monitor.throw_if_stopped();
      if (!conditions[i].answers.empty()) continue;
      const bool is_blank = has_blank(planned_[i].condition);
      encoded_[i] = concerning_line(planned_[i].condition.row_line, [&] {
        return (is_blank ? with_blank_tokens : with_tokens)(candidates_of(planned_[i]), planned_[i],
                                                            request_->typed_specials());
      });
      total_forms_ += (is_blank ? 1 : 2) * count_forms(encoded_[i]);
    }
  }

  void fill(std::span<AnswersCondition> conditions, const GrowthListener& on_growth) {
    constexpr std::size_t batch_tokens = 768;
    for (const std::vector<std::size_t>& group : group_by_model(planned_)) {
      std::vector<std::size_t> batch;
      std::size_t tokens = 0;
      for (const std::size_t i : group) {
        if (encoded_[i].empty()) continue;
        if (has_blank(planned_[i].condition)) {
          conditions[i] = fill_blank(planned_[i], std::move(encoded_[i]), request_->typed_specials(),
                                     *context_, [this](std::size_t done) { announce(done); });
          done_forms_ += count_forms(conditions[i].answers);
          on_growth();
          continue;
        }
        batch.push_back(i);
        tokens += planned_[i].prefix.ids().size() + count_forms(encoded_[i]);
        // What a server has answered is paid for, and must not be lost with a batch that fails.
        if (tokens < batch_tokens && !planned_[i].condition.model.server) continue;
        answer(std::exchange(batch, {}), conditions);
        on_growth();
        tokens = 0;
      }
      if (!batch.empty()) answer(batch, conditions);
    }
  }

 private:
  void announce(std::size_t more_forms) {
    const std::size_t done = done_forms_ + more_forms;
    context_->announce(fmt::format("Scored {} of {} forms{}", fmt::group_digits(done),
                                   fmt::group_digits(total_forms_), pace_.time_left(done, total_forms_)));
  }

  void answer(std::span<const std::size_t> batch, std::span<AnswersCondition> conditions) {
    std::vector<AnswersCondition> own;
    std::vector<std::vector<Answer>> baselines;
    std::vector<AnswerSet> sets;
    for (const std::size_t i : batch) {
      AnswersCondition& condition = own.emplace_back(AnswersCondition{planned_[i].condition});
      condition.answers = std::move(encoded_[i]);
      condition.premise = request_->premise.value_or(condition.chat ? "" : usual_premise(condition.prompt));
      const PlannedCondition other = under_premise(planned_[i], condition.premise, *request_, *context_);
      baselines.push_back(with_tokens(candidates_of(planned_[i]), other, request_->typed_specials()));
      sets.insert(sets.end(), {{planned_[i].prefix, condition.answers}, {other.prefix, baselines.back()}});
    }
    const std::string& name = planned_[batch.front()].model_name;
    const std::shared_ptr<WordEndSets> ends = context_->models->word_end_sets(name, context_->monitor);
    LanguageModel& model = context_->models->language_model(name, context_->monitor);
    score_answers(model, ends.get(), sets, context_->monitor, [this](std::size_t done) { announce(done); });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      for (std::size_t answer = 0; answer < baselines[i].size(); ++answer)
        own[i].answers[answer].premise_logprob = baselines[i][answer].logprob;
      done_forms_ += 2 * count_forms(own[i].answers);
      warn_of_pitfalls(own[i], *context_);
      conditions[batch[i]] = std::move(own[i]);
    }
  }

  const AnswersRequest* request_;
  std::span<const ListEntry> entries_;
  std::span<const PlannedCondition> planned_;
  RunContext* context_;
  std::vector<std::vector<Answer>> encoded_;
  std::size_t total_forms_ = 0;
  std::size_t done_forms_ = 0;
  Pace pace_;
};

// One for each planned condition, with no answers unless an earlier run finished it. Another version may have
// counted them otherwise, and another `versus` may have added a candidate.
std::vector<AnswersCondition> earlier_answers(std::span<const PlannedCondition> planned,
                                              std::span<const Answer> candidates, AnswersRequest& request,
                                              const AnswersDocument& document) {
  std::vector<AnswersCondition> conditions(planned.size());
  if (document.conditions.empty() || document.version != program_version()) return conditions;
  auto before = recorded_request<AnswersRequest>(document.request);
  require_same_fields(before.fields(), request.fields());
  if (!std::ranges::equal(document.conditions.front().answers, candidates, {}, &Answer::text, &Answer::text))
    return conditions;
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < planned.size(); ++i) places.emplace(planned[i].condition.label, i);
  for (const AnswersCondition& earlier : document.conditions) {
    const auto place = places.find(earlier.label);
    if (place == places.end() || !is_same_condition(earlier, planned[place->second].condition))
      refuse_changed_condition(earlier);
    static_cast<Condition&>(conditions[place->second] = earlier) = planned[place->second].condition;
  }
  forget_outdated(conditions, before, request);
  return conditions;
}

void check_plan(std::span<const PlannedCondition> planned, std::span<const AnswersCondition> conditions,
                std::span<const Answer> candidates, const AnswersRequest& request, RunContext& context) {
  const auto forms = static_cast<std::int64_t>(count_forms(candidates));
  RequestBudget budget;
  for (const PlannedCondition& each : planned) {
    const AnswersCondition& own = conditions[&each - planned.data()];
    if (!each.condition.chat && request.prompt_token_ids.empty() && !has_blank(each.condition))
      concerning_line(each.condition.row_line, [&] { refuse_blank(each.condition.prompt); });
    check_server(each, View::answers, context);
    // Tokenized, scored and continued once or twice, after the prompt and after the premise.
    if (own.answers.empty()) budget.add(each, 8 * (1 + forms));
    if (!own.within) budget.add(each, check_within(each, candidates.size(), request, context));
    if (!own.why) budget.add(each, check_why(each, candidates.size(), request, context));
  }
  budget.check(request, context);
}

AnswersDocument run_answers(AnswersRequest& request, RunContext& context) {
  AnswersDocument earlier;
  if (request.take_earlier(earlier, AnswersDocument::kind)) keep_start_rule(earlier, request);
  std::vector<ListEntry> entries = read_candidates(request, context);
  const std::vector<PlannedCondition> planned = plan_conditions(
      request,
      {.candidates = fmt::format("{}\n{}", fmt::join(request.answer, "\n"), request.versus),
       .own_mark = blank_name,
       .encode_otherwise =
           [&](const PlannedCondition& each) { return encode_blank(each, request, context); }},
      context);
  if (entries.empty()) entries = propose_for_blanks(planned, request, context);
  AnswersRun run(request, entries, planned, context);
  const std::vector<Answer> candidates = run.candidates_of(planned.front());
  require_document_memory(2 * count_forms(candidates) * planned.size(),
                          "give fewer candidates or conditions");
  std::optional<std::size_t> versus;
  if (!request.versus.empty())
    versus = std::ranges::find(candidates, find_versus(entries, request.versus), &Answer::text) -
             candidates.begin();
  if (versus == candidates.size())
    throw Error(ErrorCode::bad_request, "That answer is a spelling of another candidate; name that one.",
                "versus");
  std::optional<AnswersStudy> study;
  // For why, `versus` only says which odds to explain, unless a table has items.
  const bool has_items = versus && (!request.why || !request.vary_table.empty());
  if (request.wants_study(has_items || !request.by.empty(), false, planned.size()))
    study.emplace(request, planned, candidates, versus);
  std::vector<AnswersCondition> conditions = earlier_answers(planned, candidates, request, earlier);
  check_plan(planned, conditions, candidates, request, context);
  run.encode(conditions);

  const auto is_done = [](const AnswersCondition& condition) { return !condition.answers.empty(); };
  Preview preview(conditions, versus, request, context);
  const auto work = [&] {
    run.fill(conditions, [&] {
      // After the last, the document itself may be all that is left to send.
      if (!std::ranges::all_of(conditions, is_done)) preview.offer();
    });
    derive_answer_measures(conditions, versus);
    add_further(conditions, versus, planned, request, context, [&] { preview.offer(); });
  };
  const RunContext::Ending ending =
      context.attempt(work, [&](RunContext::Ending) { return std::ranges::any_of(conditions, is_done); });
  AnswersDocument document;
  std::vector<std::optional<int>> places;
  for (AnswersCondition& each : conditions) {
    places.push_back(is_done(each) ? std::optional<int>(document.conditions.size()) : std::nullopt);
    if (is_done(each)) document.conditions.push_back(std::move(each));
  }
  if (ending == RunContext::Ending::stopped)
    context.warn(
        WarningCode::stopped, "",
        document.conditions.size() == planned.size()
            ? "The run was stopped, so its estimates rest on fewer texts, or some words were not tried."
            : fmt::format("The run was stopped after {} of its {} conditions.", document.conditions.size(),
                          planned.size()));
  derive_answer_measures(document.conditions, versus);
  if (study) study->add_to(document, places, context);
  return document;
}

}  // namespace

std::unique_ptr<Document> AnswersRequest::run(RunContext& context) {
  return std::make_unique<AnswersDocument>(run_answers(*this, context));
}

Operation answers_operation() {
  return {
      .name = "answers",
      .schema = "Answers",
      .summary = "Give each candidate's probability: next, within the next tokens or in a blank, and why.",
      .kind = AnswersDocument::kind,
      .file_option = "prompt_file",
      .new_request = make<Request, AnswersRequest>,
      .new_document = make<Document, AnswersDocument>,
      .events = {visit_blank<PreviewEvent>, visit_blank<ActivityEvent>}};
}

}  // namespace otherwords

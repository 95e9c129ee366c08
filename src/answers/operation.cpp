#include "answers/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "answers/candidates.h"
#include "answers/scoring.h"
#include "core/utf8.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "record/schema.h"
#include "request/conditions.h"
#include "request/document.h"
#include "request/earlier.h"
#include "request/limits.h"
#include "request/prompt_encoding.h"
#include "request/server_checks.h"
#include "request/word_lists.h"
#include "text/units.h"
#include "text/visible.h"

namespace otherwords {
namespace {

// The text that the answers continue.
std::string continued_text(const Condition& condition, const AnswersRequest& request) {
  return condition.chat ? request.prefill : condition.prompt;
}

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

void warn_of_pitfalls(const AnswersCondition& condition, const AnswersRequest& request, RunContext& context) {
  const std::string text = continued_text(condition, request);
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

AnswersCondition answer_one(const PlannedCondition& planned, std::vector<Answer> answers,
                            const std::vector<Answer>& candidates, const AnswersRequest& request,
                            RunContext& context) {
  AnswersCondition condition{planned.condition};
  condition.answers = std::move(answers);
  condition.premise = request.premise.value_or(condition.chat ? "" : usual_premise(condition.prompt));
  PlannedCondition under_premise = planned;
  RunContext quiet = context.quiet();  // The prompt has had the same warnings.
  PromptOptions with_start = static_cast<const PromptOptions&>(request);
  if (condition.premise.empty() && is_stand_in(planned.prefix.ids().front())) {
    with_start.start = "newline";
    if (!condition.chat)
      context.warn(WarningCode::premise, "premise",
                   fmt::format("{} takes no start token, so for PMI the empty premise is a line break.",
                               condition.model.id));
  } else if (condition.premise.empty() && request.start == "none") {
    with_start.start = "auto";
  }
  under_premise.prefix = Prefix(encode_prompt(condition.premise, *planned.model, with_start, quiet).ids);
  std::vector<Answer> baseline = with_tokens(candidates, under_premise, request.typed_specials());

  const std::shared_ptr<WordEndSets> ends =
      context.models->word_end_sets(planned.model_name, context.monitor);
  LanguageModel& model = context.models->language_model(planned.model_name, context.monitor);
  const auto announcer = [&](std::string_view after) -> FormsListener {
    return [&, after](std::size_t done, std::size_t total) {
      context.announce(fmt::format("{}: scored {} of {} forms after the {}", make_visible(condition.label),
                                   done, total, after));
    };
  };
  score_answers(model, planned.prefix, ends.get(), condition.answers, context.monitor, announcer("prompt"));
  score_answers(model, under_premise.prefix, ends.get(), baseline, context.monitor, announcer("premise"));
  for (std::size_t i = 0; i < baseline.size(); ++i)
    condition.answers[i].premise_logprob = baseline[i].logprob;
  warn_of_pitfalls(condition, request, context);
  return condition;
}

// One for each planned condition, with no answers unless an earlier run finished it. Another version may have
// counted them otherwise.
std::vector<AnswersCondition> earlier_answers(std::span<const PlannedCondition> planned,
                                              AnswersRequest& request, const AnswersDocument& document) {
  std::vector<AnswersCondition> conditions(planned.size());
  if (document.conditions.empty() || document.version != program_version()) return conditions;
  require_same_fields(recorded_request<AnswersRequest>(document.request).fields(), request.fields());
  for (const AnswersCondition& earlier : document.conditions) {
    std::size_t i = 0;
    while (i < planned.size() &&
           (!conditions[i].answers.empty() || !is_same_condition(earlier, planned[i].condition)))
      ++i;
    if (i == planned.size()) refuse_changed_condition(earlier);
    conditions[i] = earlier;
    for (Answer& answer : conditions[i].answers) answer.log_ratio.reset();
  }
  return conditions;
}

AnswersDocument run_answers(AnswersRequest& request, RunContext& context) {
  AnswersDocument earlier;
  if (request.take_earlier(earlier, AnswersDocument::kind)) keep_start_rule(earlier, request);
  const std::vector<ListEntry> entries = read_candidates(request);
  const std::vector<PlannedCondition> planned = plan_conditions(
      request, std::vector<std::string>(1), context, fmt::to_string(fmt::join(request.answer, "\n")));
  const auto candidates_of = [&](const PlannedCondition& each) {
    return spell_candidates(entries, each.condition.values, request, context);
  };
  for (const PlannedCondition& each : planned) {
    if (!each.condition.chat && request.prompt_token_ids.empty()) refuse_blank(each.condition.prompt);
  }
  std::size_t forms = 0;
  for (const Answer& answer : candidates_of(planned.front())) forms += answer.forms.size();
  require_document_memory(2 * forms * planned.size(), "give fewer candidates or conditions");
  std::vector<AnswersCondition> conditions = earlier_answers(planned, request, earlier);
  RequestBudget budget;
  for (const PlannedCondition& each : planned) {
    check_server(each, View::answers, context);
    // Tokenized, scored and continued once or twice, after the prompt and after the premise.
    if (conditions[&each - planned.data()].answers.empty()) budget.add(each, 8 * (std::int64_t{1} + forms));
  }
  budget.check(request, context);
  std::vector<std::vector<Answer>> encoded;
  encoded.reserve(planned.size());
  for (const PlannedCondition& each : planned)
    encoded.push_back(with_tokens(candidates_of(each), each, request.typed_specials()));

  const auto answer_all = [&] {
    for (const std::vector<std::size_t>& group : group_by_model(planned)) {
      for (const std::size_t i : group) {
        if (conditions[i].answers.empty())
          conditions[i] =
              answer_one(planned[i], std::move(encoded[i]), candidates_of(planned[i]), request, context);
      }
    }
  };
  const auto has_some = [&](RunContext::Ending) {
    std::erase_if(conditions, [](const AnswersCondition& condition) { return condition.answers.empty(); });
    return !conditions.empty();
  };
  if (context.attempt(answer_all, has_some) == RunContext::Ending::stopped)
    context.warn(
        WarningCode::stopped, "",
        fmt::format("The run was stopped after {} of its {} conditions.", conditions.size(), planned.size()));
  derive_answer_measures(conditions);
  AnswersDocument document;
  document.conditions = std::move(conditions);
  return document;
}

}  // namespace

std::unique_ptr<Document> AnswersRequest::run(RunContext& context) {
  return std::make_unique<AnswersDocument>(run_answers(*this, context));
}

Operation answers_operation() {
  return {.name = "answers",
          .schema = "Answers",
          .summary = "Give the exact probability of each candidate as the prompt's continuation.",
          .kind = AnswersDocument::kind,
          .file_option = "prompt_file",
          .new_request = make<Request, AnswersRequest>,
          .new_document = make<Document, AnswersDocument>,
          .events = {visit_blank<ActivityEvent>}};
}

}  // namespace otherwords

#include "answers/blanks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "answers/candidates.h"
#include "answers/scoring.h"
#include "core/utf8.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "text/letter_case.h"
#include "text/units.h"

namespace otherwords {
namespace {

constexpr std::string_view blank_mark = "<BLANK>";
constexpr std::size_t listed_words = 20;

struct AroundBlank {
  std::string_view before;
  std::string_view after;

  explicit AroundBlank(std::string_view prompt)
      : before(prompt.substr(0, prompt.find(blank_mark))),
        after(prompt.substr(before.size() + blank_mark.size())) {}

  [[nodiscard]] std::string with(std::string_view text) const {
    return fmt::format("{}{}{}", before, text, after);
  }
};

void require_fit(std::size_t tokens, const ModelInfo& model) {
  if (std::cmp_less_equal(tokens, model.context_tokens)) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format("With its blank filled the prompt has {} tokens, but {} can read only {}; shorten it.",
                  tokens, model.reference.id, model.context_tokens),
      "prompt");
}

// The filled text's tokens, and which of them the filling touches.
struct FilledText {
  std::vector<TokenId> ids;
  std::size_t first = 0;
  std::size_t end = 0;
  bool spans_seam = false;
};

FilledText encode_filled(const std::string& prompt, std::string_view text, const PlannedCondition& planned,
                         TypedSpecials specials) {
  const Tokenizer& tokenizer = *planned.model->tokenizer;
  const AroundBlank around(prompt);
  const std::string whole = around.with(text);
  refuse_overlong(whole, planned.model->info);
  const EncodedText encoded = tokenizer.encode_with_spans(whole, specials);
  const bool is_masked = planned.model->task == Task::masked;
  const std::span<const TokenId> start = is_masked
                                             ? tokenizer.specials().before_text
                                             : planned.prefix.ids().first(planned.condition.start_tokens);
  const std::size_t begin = around.before.size();
  const auto& spans = encoded.byte_spans;
  const auto first = std::ranges::find_if(spans, [&](const auto& each) { return each.second > begin; });
  const auto end =
      std::find_if(first, spans.end(), [&](const auto& each) { return each.first >= begin + text.size(); });
  FilledText filled{{start.begin(), start.end()},
                    start.size() + (first - spans.begin()),
                    start.size() + (end - spans.begin())};
  filled.ids.insert(filled.ids.end(), encoded.ids.begin(), encoded.ids.end());
  if (is_masked) std::ranges::copy(tokenizer.specials().after_text, std::back_inserter(filled.ids));
  const auto is_unknown = [&](TokenId id) {
    return specials == TypedSpecials::as_text && tokenizer.token(id).special;
  };
  if (first == end ||
      std::ranges::any_of(std::span(filled.ids).subspan(filled.first, filled.end - filled.first), is_unknown))
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The tokenizer of {} has no tokens for \"{}\"; leave it out, or choose another model.",
                    planned.condition.model.id, shortened(text, 60)),
        "answer");
  const std::size_t lead = begin - std::min(begin, first->first);
  filled.spans_seam =
      end[-1].second > begin + text.size() || !without_edge_space(around.before.substr(begin - lead)).empty();
  require_fit(filled.ids.size(), planned.model->info);
  return filled;
}

// From left to right, with the later tokens still masked.
std::vector<double> masked_logprobs(std::span<const FilledText> texts, const PlannedCondition& planned,
                                    RunContext& context) {
  std::vector<MaskedText> questions;
  for (const FilledText& text : texts) {
    for (std::size_t i = text.first; i < text.end; ++i) {
      MaskedText& question = questions.emplace_back(MaskedText{text.ids, static_cast<int>(i), text.ids[i]});
      std::ranges::fill(std::span(question.ids).subspan(i, text.end - i),
                        *planned.model->tokenizer->specials().mask);
    }
  }
  const std::vector<Prediction> predictions =
      context.models->masked_model(planned.model_name, context.monitor)
          .fill(questions, {.top_k = 0}, context.monitor);
  std::vector<double> logprobs(texts.size());
  for (std::size_t i = 0, next = 0; i < texts.size(); ++i) {
    for (std::size_t token = texts[i].first; token < texts[i].end; ++token)
      logprobs[i] += predictions[next++].given->logprob;
  }
  return logprobs;
}

std::vector<double> whole_logprobs(std::span<const FilledText> texts, const PlannedCondition& planned,
                                   RunContext& context) {
  std::vector<Passage> passages;
  for (const FilledText& text : texts)
    passages.push_back({text.ids, std::max(planned.condition.start_tokens, 1)});
  std::vector<double> logprobs;
  for (const std::vector<Prediction>& predictions :
       context.models->language_model(planned.model_name, context.monitor)
           .score(passages, {.top_k = 0}, context.monitor)) {
    double& total = logprobs.emplace_back();
    for (const Prediction& each : predictions) total += known_value(each, planned.model->info).logprob;
  }
  return logprobs;
}

// The words among the tokens that the model likes best in the blank.
std::vector<std::string> likely_words(const PlannedCondition& planned, int most, RunContext& context) {
  const std::span<const TokenId> ids = planned.prefix.ids();
  const Tokenizer& tokenizer = *planned.model->tokenizer;
  const PredictionOptions options{.top_k = std::max(2 * most, 200)};
  Prediction prediction;
  if (planned.model->task == Task::masked) {
    const MaskedText question{
        {ids.begin(), ids.end()},
        static_cast<int>(std::ranges::find(ids, *tokenizer.specials().mask) - ids.begin())};
    prediction = context.models->masked_model(planned.model_name, context.monitor)
                     .fill({&question, 1}, options, context.monitor)
                     .front();
  } else {
    prediction = context.models->language_model(planned.model_name, context.monitor)
                     .next({&planned.prefix, 1}, options, context.monitor)
                     .front();
  }
  const bool follows_space = AroundBlank(planned.condition.prompt).before.ends_with(' ');
  std::vector<std::string> words;
  for (const auto& [token, logprob] : prediction.top) {
    if (token.special || find_invalid_utf8(token.bytes) || (follows_space && !token.bytes.starts_with(' ')))
      continue;
    const std::string word(without_edge_space(token.bytes));
    const bool is_word = find_words(word, WordRule::unicode) == std::vector<ByteRange>{{0, word.size()}};
    if (is_word && std::ssize(words) < most && std::ranges::count(words, word) == 0) words.push_back(word);
  }
  return words;
}

// The words that make the prompt likeliest.
std::vector<std::string> keep_best(std::vector<std::string> words, std::size_t most,
                                   const std::string& prompt, const PlannedCondition& planned,
                                   TypedSpecials specials, RunContext& context) {
  std::vector<AnswerForm> forms(words.size());
  std::vector<BlankFilling> fillings(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) fillings[i] = {&prompt, &(forms[i] = {std::move(words[i])})};
  weigh_fillings(fillings, planned, specials, context, [&](std::size_t done) {
    context.announce(
        fmt::format("Tried {} of {} words", fmt::group_digits(done), fmt::group_digits(forms.size())));
  });
  std::ranges::stable_sort(forms, std::greater(), &AnswerForm::logprob);
  words.resize(std::min(forms.size(), most));
  std::ranges::transform(std::span(forms).first(words.size()), words.begin(), &AnswerForm::text);
  return words;
}

// A causal model proposes from the text before the blank alone. So many of its words are tried against the
// next word, and the best of those against all the text.
std::vector<std::string> best_words(const PlannedCondition& planned, const AnswersRequest& request,
                                    RunContext& context) {
  constexpr int proposed = 2000;
  constexpr std::size_t read_words = 1500;
  if (planned.model->task == Task::masked) return likely_words(planned, listed_words, context);
  std::vector<std::string> words =
      likely_words(planned, planned.model->info.has_whole_distribution ? proposed : listed_words, context);
  const std::string& prompt = planned.condition.prompt;
  const AroundBlank around(prompt);
  const std::vector<std::size_t> later = word_ends(around.after);
  if (later.empty())
    words.resize(std::min(words.size(), listed_words));
  else
    context.warn(
        WarningCode::proposed_words, "answer",
        fmt::format(
            "A causal model cannot list words from both sides, so these are the best of its {} likeliest "
            "after the text before the blank.",
            fmt::group_digits(words.size())));
  const std::size_t kept = std::max(read_words / (later.size() + 1), 2 * listed_words);
  if (words.size() > kept)
    words = keep_best(std::move(words), kept,
                      prompt.substr(0, prompt.size() - around.after.size() + later.front()), planned,
                      request.typed_specials(), context);
  return keep_best(std::move(words), listed_words, prompt, planned, request.typed_specials(), context);
}

}  // namespace

bool has_blank(const Condition& condition) {
  // One that was given as ids, or that a value brought, is only text.
  return !condition.chat && condition.pattern.find(blank_mark) != std::string::npos &&
         std::ranges::count(condition.values, blank_name, &PlaceholderValues::value_type::first) == 0;
}

std::optional<EncodedPrompt> encode_blank(const PlannedCondition& planned, const AnswersRequest& request,
                                          RunContext& context) {
  if (!has_blank(planned.condition)) return std::nullopt;
  const ModelPlan& model = *planned.model;
  if (model.task != Task::masked) concerning("model", [&] { require_task(model, Task::causal); });
  if (uses_chat(model, request, context)) {
    context.warn(WarningCode::unfilled_placeholder, "chat",
                 "In a chat the model reads <BLANK> as it stands; to weigh the candidates in its place, set "
                 "chat to off.");
    return std::nullopt;
  }
  const AroundBlank around(planned.condition.prompt);
  if (around.after.find(blank_mark) != std::string_view::npos)
    throw Error(ErrorCode::bad_request,
                "The prompt has more than one <BLANK>; keep one, and write the others' words.", "prompt");
  const std::string before(around.before.substr(0, around.before.find_last_not_of(' ') + 1));
  if (model.task == Task::causal) return encode_prompt(before, {}, model, request, context);

  const SpecialTokens& specials = model.tokenizer->specials();
  concerning("model", [&] { require_mask_token(model); });
  FilledText text = encode_filled(planned.condition.prompt, "a", planned, request.typed_specials());
  text.ids.erase(text.ids.begin() + static_cast<std::ptrdiff_t>(text.first) + 1,
                 text.ids.begin() + static_cast<std::ptrdiff_t>(text.end));
  text.ids[text.first] = *specials.mask;
  return EncodedPrompt{std::move(text.ids), static_cast<int>(specials.before_text.size())};
}

std::vector<ListEntry> propose_for_blanks(std::span<const PlannedCondition> planned,
                                          const AnswersRequest& request, RunContext& context) {
  if (planned.size() > limits::conditions ||
      !std::ranges::all_of(planned, has_blank, &PlannedCondition::condition))
    throw Error(
        ErrorCode::bad_request,
        fmt::format(
            "There are no candidates; give an answer or a word list, or put <BLANK> into at most {} prompts.",
            limits::conditions),
        "answer");
  std::vector<ListEntry> entries;
  std::set<std::string> seen;
  for (const PlannedCondition& each : planned) {
    for (const std::string& word : best_words(each, request, context))
      if (seen.insert(in_lower_case(word)).second) entries.push_back({{word}});
  }
  if (entries.empty())
    throw Error(ErrorCode::bad_request, "The model offers no word for the blank; give some candidates.",
                "answer");
  if (!request.versus.empty() && !find_versus(entries, request.versus))
    entries.push_back({split_forms(request.versus)});
  return entries;
}

void weigh_fillings(std::span<const BlankFilling> fillings, const PlannedCondition& planned,
                    TypedSpecials specials, RunContext& context, const FormsListener& on_forms) {
  constexpr std::size_t batch_size = 64;
  for (std::size_t first = 0; first < fillings.size(); first += batch_size) {
    on_forms(first);
    const std::span<const BlankFilling> batch =
        fillings.subspan(first, std::min(batch_size, fillings.size() - first));
    std::vector<FilledText> texts;
    for (const auto& [prompt, form] : batch) {
      const FilledText& text = texts.emplace_back(encode_filled(*prompt, form->text, planned, specials));
      form->token_ids.assign(text.ids.begin() + static_cast<std::ptrdiff_t>(text.first),
                             text.ids.begin() + static_cast<std::ptrdiff_t>(text.end));
      form->retokenized = text.spans_seam;
    }
    const auto weigh = planned.model->task == Task::masked ? masked_logprobs : whole_logprobs;
    for (std::size_t i = 0; const double logprob : weigh(texts, planned, context)) {
      AnswerForm& form = *batch[i++].form;
      form.logprob = form.tokens_logprob = logprob;
    }
  }
}

std::vector<Answer> with_blank_tokens(std::vector<Answer> answers, const PlannedCondition& planned,
                                      TypedSpecials specials) {
  // The prompt has the spaces around the blank. A tokenizer may drop case too, and then two forms are one.
  std::set<std::vector<TokenId>> seen;
  for (Answer& answer : answers) {
    for (AnswerForm& form : answer.forms) form.text = std::string(without_edge_space(form.text));
    std::erase_if(answer.forms, [&](const AnswerForm& form) {
      return !seen.insert(encode_filled(planned.condition.prompt, form.text, planned, specials).ids).second;
    });
  }
  return answers;
}

AnswersCondition fill_blank(const PlannedCondition& planned, std::vector<Answer> answers,
                            TypedSpecials specials, RunContext& context, const FormsListener& on_forms) {
  AnswersCondition condition{planned.condition};
  condition.blank = planned.model->task == Task::masked ? BlankMethod::masked : BlankMethod::causal;
  std::vector<BlankFilling> fillings;
  for (Answer& answer : answers)
    for (AnswerForm& form : answer.forms) fillings.push_back({&condition.prompt, &form});
  weigh_fillings(fillings, planned, specials, context, on_forms);
  std::vector<AnswerForm> all(fillings.size());
  std::ranges::transform(fillings, all.begin(), [](const BlankFilling& each) { return *each.form; });
  const bool is_causal = condition.blank == BlankMethod::causal;
  const double total = is_causal ? sum_of(all).value_or(0) : 0;
  for (Answer& answer : answers) {
    if (is_causal) answer.text_logprob = sum_of(answer.forms);
    for (AnswerForm& form : answer.forms) *form.logprob -= total;
    answer.logprob = sum_of(answer.forms);
  }
  condition.answers = std::move(answers);
  return condition;
}

}  // namespace otherwords

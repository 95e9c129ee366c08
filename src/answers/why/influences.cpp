#include "answers/further.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include "answers/blanks.h"
#include "answers/scoring.h"
#include "answers/why/prompt_pieces.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "request/pace.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

constexpr std::size_t most_explained = 10;
constexpr std::size_t most_words = 50;  // A longer prompt goes by sentence first.
constexpr std::size_t most_sentences = 60;
constexpr std::size_t most_alternatives = 6;

struct PromptEdit {
  PromptPiece piece;
  std::string replacement;
};

// Weighs some answers under many edits of a prompt. It leaves out rare forms and the ends of words, which
// cost much and which an edit hardly moves.
class EditWeigher {
 public:
  EditWeigher(const AnswersCondition& condition, std::span<const int> answers, const EditablePrompt& prompt,
              const PlannedCondition& planned, TypedSpecials specials, RunContext& context)
      : prompt_(&prompt),
        planned_(&planned),
        specials_(specials),
        context_(&context),
        has_blank_(condition.blank) {
    const double least_share = std::log(0.05);
    for (const int index : answers) {
      const Answer& answer = condition.answers[index];
      std::ranges::copy_if(answer.forms, std::back_inserter(forms_.emplace_back()),
                           [&](const AnswerForm& form) {
                             return &form == answer.forms.data() ||
                                    (form.logprob && *form.logprob - *answer.logprob > least_share);
                           });
    }
  }

  // For each edit, each answer's log₂ probability.
  [[nodiscard]] std::vector<std::vector<double>> weigh(std::span<const PromptEdit> edits) const {
    std::vector<std::vector<std::vector<AnswerForm>>> forms(edits.size(), forms_);
    has_blank_ ? weigh_blanks(edits, forms) : weigh_continuations(edits, forms);
    std::vector<std::vector<double>> bits(edits.size());
    for (std::size_t i = 0; i < edits.size(); ++i) {
      // The text's own probability changes with a word too, and only the answers' shares are wanted.
      std::vector<AnswerForm> all;
      for (const std::vector<AnswerForm>& own : forms[i]) all.insert(all.end(), own.begin(), own.end());
      const double total = has_blank_ && planned_->model->task == Task::causal ? *sum_of(all) : 0;
      for (const std::vector<AnswerForm>& own : forms[i])
        bits[i].push_back((*sum_of(own) - total) / std::numbers::ln2);
    }
    return bits;
  }

 private:
  using EditForms = std::span<std::vector<std::vector<AnswerForm>>>;

  void weigh_blanks(std::span<const PromptEdit> edits, EditForms forms) const {
    std::vector<std::string> texts(edits.size());
    std::vector<BlankFilling> fillings;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      texts[i] = prompt_->edited_text(edits[i].piece, edits[i].replacement);
      for (AnswerForm& form : std::views::join(forms[i])) fillings.push_back({&texts[i], &form});
    }
    weigh_fillings(fillings, *planned_, specials_, *context_, [](std::size_t) {});
  }

  void weigh_continuations(std::span<const PromptEdit> edits, EditForms forms) const {
    std::vector<Passage> passages;
    std::vector<AnswerForm*> owners;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      const Prefix prefix = prompt_->edited_prefix(edits[i].piece, edits[i].replacement, *context_);
      for (AnswerForm& form : std::views::join(forms[i])) {
        // Another word may take more tokens than there is room for, and the earliest matter least.
        const std::span<const TokenId> ids = prefix.ids().last(
            std::min(prefix.ids().size(), planned_->model->info.context_tokens - form.token_ids.size()));
        Passage& passage =
            passages.emplace_back(Passage{{ids.begin(), ids.end()}, static_cast<int>(ids.size())});
        std::ranges::copy(form.token_ids, std::back_inserter(passage.ids));
        owners.push_back(&form);
      }
    }
    LanguageModel& model = context_->models->language_model(planned_->model_name, context_->monitor);
    for (std::size_t i = 0;
         const auto& predictions : model.score(passages, {.top_k = 0}, context_->monitor)) {
      double total = 0;
      for (const Prediction& each : predictions) total += known_value(each, model.info()).logprob;
      owners[i++]->logprob = total;
    }
  }

  const EditablePrompt* prompt_;
  const PlannedCondition* planned_;
  TypedSpecials specials_;
  RunContext* context_;
  bool has_blank_;
  std::vector<std::vector<AnswerForm>> forms_;
};

// The likeliest, and last `versus`.
std::vector<int> explained_answers(const AnswersCondition& condition, std::optional<std::size_t> versus) {
  std::vector<int> answers;
  for (int i = 0; i < std::ssize(condition.answers); ++i)
    if (condition.answers[i].logprob && versus != static_cast<std::size_t>(i)) answers.push_back(i);
  std::ranges::stable_sort(answers, std::greater(), [&](int i) { return condition.answers[i].logprob; });
  answers.resize(std::min(answers.size(), most_explained));
  std::ranges::sort(answers);
  if (versus) answers.push_back(static_cast<int>(*versus));
  return answers;
}

// Neighbours are joined until there are few enough.
std::vector<PromptPiece> in_blocks(std::span<const PromptPiece> sentences, const EditablePrompt& prompt) {
  const std::size_t size = (sentences.size() + most_sentences - 1) / most_sentences;
  std::vector<PromptPiece> blocks;
  for (std::size_t joined = 0; const PromptPiece& each : sentences) {
    const PromptPiece* last = blocks.empty() ? nullptr : &blocks.back();
    const bool goes_on =
        last != nullptr && joined < size &&
        std::tie(last->part, last->turn, last->run) == std::tie(each.part, each.turn, each.run) &&
        !prompt.asks(each) && !prompt.asks(*last);
    joined = goes_on ? joined + 1 : 1;
    if (goes_on)
      blocks.back().range.end = each.range.end;
    else
      blocks.push_back(each);
  }
  return blocks;
}

class InfluenceFinder {
 public:
  InfluenceFinder(AnswersCondition& condition, const PlannedCondition& planned, const AnswersRequest& request,
                  RunContext& context, const GrowthListener& on_growth)
      : condition_(&condition),
        request_(&request),
        context_(&context),
        on_growth_(&on_growth),
        prompt_(condition, planned, request),
        answers_(explained_answers(condition, condition.why->versus)),
        weigher_(condition, answers_, prompt_, planned, request.typed_specials(), context) {}

  void find() {
    const std::vector<PromptPiece> sentences = prompt_.sentences();
    std::vector<PromptPiece> words;
    for (const PromptPiece& each : sentences)
      std::ranges::move(prompt_.words_of(each), std::back_inserter(words));
    if (words.empty() || answers_.size() == (condition_->why->versus ? 1U : 0U)) return;
    const ByteRange first = words.front().range;
    const PromptEdit none{words.front(),
                          prompt_.text_around(words.front()).substr(first.begin, first.end - first.begin)};
    unchanged_ = measures({&none, 1}).front();
    if (words.size() <= most_words) return try_words(words, most_alternatives);

    // Without the sentence that asks, no answer makes sense, so that one only goes by word.
    std::vector<PromptPiece> blocks = in_blocks(sentences, prompt_);
    words.clear();
    for (const PromptPiece& each : blocks)
      if (prompt_.asks(each)) std::ranges::move(prompt_.words_of(each), std::back_inserter(words));
    std::erase_if(blocks, [&](const PromptPiece& each) { return prompt_.asks(each); });
    const std::vector<double> effects =
        try_pieces(blocks, std::vector(blocks.size(), std::vector<std::string>(1)), "sentence");
    try_words(words, most_alternatives);
    if (blocks.empty()) return;
    // All the text after a word is read again for each that takes its place, so these get fewer.
    words = prompt_.words_of(blocks[std::ranges::max_element(effects) - effects.begin()]);
    words.resize(std::min(words.size(), most_words));
    try_words(words, 2);
  }

 private:
  // For each edit and each answer but `versus`.
  [[nodiscard]] std::vector<std::vector<double>> measures(std::span<const PromptEdit> edits) const {
    std::vector<std::vector<double>> all = weigher_.weigh(edits);
    if (!condition_->why->versus) return all;
    for (std::vector<double>& bits : all) {
      for (double& each : bits) each -= bits.back();
      bits.pop_back();
    }
    return all;
  }

  void try_words(std::span<const PromptPiece> words, std::size_t most) {
    std::vector<std::vector<std::string>> alternatives(words.size());
    if (!request_->masked_model.empty() && !words.empty()) {
      context_->announce("Finding other words");
      alternatives = find_alternatives(prompt_, words, most, request_->masked_model, *context_);
    }
    for (std::vector<std::string>& own : alternatives)
      if (own.empty()) own.emplace_back();
    std::ignore = try_pieces(words, alternatives, "word");
  }

  // Gives each piece's largest effect on any answer.
  std::vector<double> try_pieces(std::span<const PromptPiece> pieces,
                                 std::span<const std::vector<std::string>> replacements,
                                 std::string_view unit) {
    constexpr std::size_t batch_tokens = 2000;
    std::vector<double> largest;
    Pace pace;
    for (std::size_t first = 0, end = 0; first < pieces.size(); first = end) {
      context_->announce(fmt::format("Tried {} of {} {}s{}", first, pieces.size(), unit,
                                     pace.time_left(first, pieces.size())));
      std::vector<PromptEdit> edits;
      for (; end < pieces.size() && edits.size() * condition_->prompt_tokens.size() < batch_tokens; ++end) {
        for (const std::string& each : replacements[end]) edits.push_back({pieces[end], each});
      }
      const std::vector<std::vector<double>> bits = measures(edits);
      for (std::size_t i = first, next = 0; i < end; next += replacements[i++].size())
        largest.push_back(add(pieces[i], unit == "sentence", replacements[i],
                              std::span(bits).subspan(next, replacements[i].size())));
      (*on_growth_)();
    }
    return largest;
  }

  double add(const PromptPiece& piece, bool is_sentence, std::span<const std::string> replacements,
             std::span<const std::vector<double>> bits) {
    const IndexedText text(prompt_.text_around(piece));
    double largest = 0;
    for (std::size_t answer = 0; answer < unchanged_.size(); ++answer) {
      std::vector<double> effects;
      for (const std::vector<double>& each : bits) effects.push_back(unchanged_[answer] - each[answer]);
      const double mean = std::reduce(effects.begin(), effects.end()) / static_cast<double>(effects.size());
      const auto strongest =
          mean >= 0 ? std::ranges::max_element(effects) : std::ranges::min_element(effects);
      condition_->influences.push_back({answers_[answer], piece.part, piece.turn,
                                        text.offset_at(static_cast<std::ptrdiff_t>(piece.range.begin)),
                                        text.offset_at(static_cast<std::ptrdiff_t>(piece.range.end)),
                                        is_sentence, mean, replacements[strongest - effects.begin()],
                                        *strongest});
      largest = std::max(largest, std::abs(mean));
    }
    return largest;
  }

  AnswersCondition* condition_;
  const AnswersRequest* request_;
  RunContext* context_;
  const GrowthListener* on_growth_;
  EditablePrompt prompt_;
  std::vector<int> answers_;
  EditWeigher weigher_;
  std::vector<double> unchanged_;
};

}  // namespace

std::int64_t check_why(const PlannedCondition& planned, std::size_t candidates, const AnswersRequest& request,
                       RunContext& context) {
  if (!request.why) return 0;
  if (!request.masked_model.empty()) {
    concerning("masked_model", [&] {
      const std::shared_ptr<const ModelPlan> model =
          context.models->plan(request.masked_model, context.monitor);
      require_task(*model, Task::masked);
      require_mask_token(*model);
    });
  }
  const std::size_t words = std::min(planned.prefix.ids().size(), most_words);
  return static_cast<std::int64_t>(2 * ((words * most_alternatives) + most_sentences) *
                                   std::min(candidates, most_explained + 1));
}

void add_influences(AnswersCondition& condition, std::optional<std::size_t> versus,
                    const PlannedCondition& planned, const AnswersRequest& request, RunContext& context,
                    const GrowthListener& on_growth) {
  condition.influences.clear();
  InfluenceSearch& search = condition.why.emplace();
  if (versus && condition.answers[*versus].logprob) search.versus = static_cast<int>(*versus);
  if (!request.masked_model.empty())
    search.masked_model = context.models->plan(request.masked_model, context.monitor)->info.reference;
  InfluenceFinder(condition, planned, request, context, on_growth).find();
  search.complete = true;
}

}  // namespace otherwords

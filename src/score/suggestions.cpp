#include "score/suggestions.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "score/edits.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

constexpr int alternatives_to_search = 1000;
constexpr std::size_t most_for_a_word = 5;

// The surprisal of the tokens outside a range.
double surprisal_around(const ScoreCondition& sentence, int start, int end) {
  double bits = 0;
  for (const TokenScore& token : sentence.tokens) {
    if (token.end <= start || token.start >= end) bits += surprisal_bits(token.logprob.value_or(0));
  }
  return bits;
}

// Nearly any sentence gains by losing a word, or by a commoner word in its place. So such an edit must not
// make the other words less likely, whereas a slip of a few letters need only gain.
bool is_plausible(const Suggestion& edit, const ScoreCondition& before, const ScoreCondition& after) {
  constexpr std::size_t largest_slip = 3;
  constexpr double deletion_slack_bits = 1;
  const bool deletes = edit.kind == Suggestion::Kind::remove;
  const IndexedText text(before.prompt);
  if (!deletes && edit_distance(text.slice(edit.start, edit.end), edit.replacement) <= largest_slip)
    return true;
  return surprisal_around(after, edit.start, edit.start + IndexedText(edit.replacement).size()) <
         surprisal_around(before, edit.start, edit.end) + (deletes ? deletion_slack_bits : 0);
}

Lexicon lexicon_of(const ModelPlan& model) {
  Lexicon words;
  if (!model.info.has_whole_distribution) return words;  // It would take a request for each token.
  for (TokenId id = 0; id < model.info.vocabulary_size; ++id) {
    const Token token = model.tokenizer->token(id);
    if (!token.special && token.bytes.starts_with(' ') && !find_invalid_utf8(token.bytes))
      words.push_back(token.bytes.substr(1));
  }
  return words;
}

class SentenceJudge {
 public:
  SentenceJudge(const PlannedCondition& model, ScoreSettings settings, const RunContext& context)
      : model_(&model),
        settings_(std::move(settings)),
        quiet_{.models = context.models, .monitor = context.monitor} {
    settings_.words = WordRule::unicode;
    settings_.neighbours = 0;
    settings_.context_ids.reset();
    if (settings_.start == "none") settings_.start = "auto";  // An edit of the first word must count too.
  }

  // Each is read after the context, or in the chat, of `setting`.
  std::vector<ScoreCondition> score(const std::vector<std::string>& sentences, const ScoreCondition& setting,
                                    int top) {
    settings_.top = top;
    const auto scorer = make_scorer(*model_, settings_, quiet_);
    std::vector<ScoreCondition> scored(sentences.size());
    for (std::size_t i = 0; i < sentences.size(); ++i) {
      scored[i].prompt = sentences[i];
      scored[i].context = setting.context;
      scored[i].chat = setting.chat;
      if (setting.chat) scored[i].prompt_tokens = setting.prompt_tokens;
      scorer->add(scored[i]);
    }
    scorer->run([](const ScoreCondition&, int, int) {});
    return scored;
  }

  std::vector<Suggestion> best_edits(const ScoreCondition& sentence, std::size_t word) {
    if (lexicon_.empty()) lexicon_ = lexicon_of(*model_->model);
    std::vector<Suggestion> edits = propose_edits(sentence, word, lexicon_);
    std::vector<std::string> edited(edits.size());
    std::ranges::transform(edits, edited.begin(), &Suggestion::sentence);
    const std::vector<ScoreCondition> scored = score(edited, sentence, 0);
    for (std::size_t i = 0; i < edits.size(); ++i) {
      if (!scored[i].summary.logprob || !is_plausible(edits[i], sentence, scored[i])) continue;
      edits[i].gain_bits =
          surprisal_bits(*sentence.summary.logprob) - surprisal_bits(*scored[i].summary.logprob);
    }
    std::erase_if(edits, [](const Suggestion& edit) { return edit.gain_bits <= 0; });
    std::ranges::stable_sort(edits, std::greater(), &Suggestion::gain_bits);
    edits.resize(std::min(edits.size(), most_for_a_word));
    return edits;
  }

 private:
  const PlannedCondition* model_;
  ScoreSettings settings_;
  Lexicon lexicon_;
  RunContext quiet_;  // The text's own warnings have been given.
};

}  // namespace

std::vector<Suggestion> suggest_edits(const ScoreCondition& condition, std::vector<int> offsets,
                                      const PlannedCondition& model, ScoreSettings settings,
                                      const RunContext& context) {
  std::ranges::sort(offsets);
  const auto is_asked = [&](int start, int end) {
    const auto first = std::ranges::lower_bound(offsets, start);
    return first != offsets.end() && *first < end;
  };
  SentenceJudge judge(model, std::move(settings), context);
  const IndexedText text(condition.prompt);
  std::vector<ByteRange> sentences = find_sentences(condition.prompt);
  if (!sentences.empty() && (condition.chat || !condition.context.empty())) sentences.front().begin = 0;

  const ScoreCondition alone;
  std::vector<Suggestion> suggestions;
  for (const ByteRange& range : sentences) {
    const int start = text.offset_at(range.begin);
    const int end = text.offset_at(range.end);
    if (!is_asked(start, end)) continue;
    context.on_activity(fmt::format("Suggestions: character {} of {}", start, text.size()));
    const ScoreCondition sentence = judge
                                        .score({std::string(text.slice(start, end))},
                                               start == 0 ? condition : alone, alternatives_to_search)
                                        .front();
    for (std::size_t word = 0; word < sentence.words.size(); ++word) {
      if (!is_asked(start + sentence.words[word].start, start + sentence.words[word].end)) continue;
      for (Suggestion& edit : judge.best_edits(sentence, word)) {
        for (int* offset : {&edit.word_start, &edit.start, &edit.end}) *offset += start;
        suggestions.push_back(std::move(edit));
      }
    }
  }

  // Two neighbours can both propose the comma between them.
  const auto place = [](const Suggestion& edit) {
    return std::tuple(-edit.gain_bits, edit.start, edit.end, edit.replacement);
  };
  std::ranges::stable_sort(suggestions, {}, place);
  suggestions.erase(std::ranges::unique(suggestions, {}, place).begin(), suggestions.end());
  return suggestions;
}

}  // namespace otherwords

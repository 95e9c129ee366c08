#include "score/suggestions.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "score/proofread/edits.h"
#include "score/proofread/rules.h"
#include "text/indexed_text.h"
#include "text/segments.h"

namespace otherwords {
namespace {

// Those of the chunk's word, and of the gaps on either side of it.
std::vector<Edit> edits_around(const ProofPassage& passage, std::size_t chunk, const Dictionary& dictionary) {
  std::vector<Edit> edits = spelling_edits(passage, chunk, dictionary);
  const ByteRange own = passage.chunks[chunk].whole;
  const auto edits_of = [&](std::size_t index) {
    std::vector<Edit> all = grammar_edits(passage, index, dictionary);
    // A suggested comma stands in its gap.
    for (Edit& each : all)
      if (each.rule == EditRule::opening_comma) each = {{each.range.end, each.range.end}, ",", each.rule};
    return all;
  };
  for (Edit& each : edits_of(chunk))
    if (each.range.begin <= own.end) edits.push_back(std::move(each));
  for (Edit& each : chunk > 0 ? edits_of(chunk - 1) : std::vector<Edit>())
    if (each.range.begin >= passage.chunks[chunk - 1].word.end) edits.push_back(std::move(each));
  return edits;
}

// In the code points of its sentence. An added word goes together with the one after it, since a suggestion
// of that kind has something to replace.
Suggestion suggestion_of(const Edit& edit, const ProofPassage& passage, const Chunk& chunk,
                         const IndexedText& sentence) {
  const auto place = [&](std::size_t byte) {
    return sentence.offset_at(static_cast<std::ptrdiff_t>(passage.begin + byte));
  };
  Suggestion own{.word_start = place(chunk.word.begin),
                 .start = place(edit.range.begin),
                 .end = place(edit.range.end),
                 .replacement = edit.replacement};
  if (edit.replacement.empty()) {
    own.kind = Suggestion::Kind::remove;
  } else if (edit.rule == EditRule::missing_comma || edit.rule == EditRule::opening_comma) {
    own.kind = Suggestion::Kind::comma;
  } else if (own.start == own.end) {
    own.replacement += sentence.slice(own.start, own.end = place(chunk.word.end));
  }
  own.sentence = std::string(sentence.slice(0, own.start))
                     .append(own.replacement)
                     .append(sentence.slice(own.end, sentence.size()));
  return own;
}

class SentenceJudge {
 public:
  SentenceJudge(const PlannedCondition& model, ScoreSettings settings, const RunContext& context)
      : model_(&model), settings_(std::move(settings)), quiet_(context.quiet()) {
    settings_.words = WordRule::unicode;
    settings_.neighbours = 0;
    settings_.top = 0;
    settings_.context_ids.reset();
    if (settings_.start == "none") settings_.start = "auto";  // An edit of the first word must count too.
  }

  // For the words that have any of these rising offsets.
  std::vector<Suggestion> suggest(const std::string& sentence, std::span<const int> offsets,
                                  const Dictionary& dictionary, const ScoreCondition& setting) {
    const IndexedText text(sentence);
    std::vector<Suggestion> all;
    for (const ProofPassage& passage : find_passages(sentence, sentence.size())) {
      if (!is_in_known_language(passage, dictionary)) continue;
      const auto first_from = [&](std::size_t byte) {
        return std::ranges::lower_bound(offsets,
                                        text.offset_at(static_cast<std::ptrdiff_t>(passage.begin + byte)));
      };
      for (std::size_t i = 0; i < passage.chunks.size(); ++i) {
        if (first_from(passage.chunks[i].whole.begin) != first_from(passage.chunks[i].whole.end))
          std::ranges::move(best_edits(sentence, passage, i, dictionary, setting), std::back_inserter(all));
      }
    }
    return all;
  }

 private:
  // The user asked about this word, so an edit needs only half of the margin that proofreading would ask.
  std::vector<Suggestion> best_edits(const std::string& sentence, const ProofPassage& passage,
                                     std::size_t chunk, const Dictionary& dictionary,
                                     const ScoreCondition& setting) {
    constexpr std::size_t most_for_a_word = 5;
    const IndexedText text(sentence);
    const std::vector<Edit> edits = edits_around(passage, chunk, dictionary);
    std::vector<Suggestion> tried;
    std::vector<std::string> sentences{sentence};
    for (const Edit& each : edits)
      sentences.push_back(
          tried.emplace_back(suggestion_of(each, passage, passage.chunks[chunk], text)).sentence);
    const std::vector<ScoreCondition> scored = score(sentences, setting);
    std::vector<Suggestion> kept;
    for (std::size_t i = 0; i < edits.size() && scored.front().summary.logprob; ++i) {
      if (!scored[i + 1].summary.logprob) continue;
      tried[i].gain_bits =
          surprisal_bits(*scored.front().summary.logprob) - surprisal_bits(*scored[i + 1].summary.logprob);
      if (tried[i].gain_bits > std::max(margin_of(edits[i]) / 2, 0.0)) kept.push_back(std::move(tried[i]));
    }
    std::ranges::stable_sort(kept, std::greater(), &Suggestion::gain_bits);
    kept.resize(std::min(kept.size(), most_for_a_word));
    return kept;
  }

  // Each is read after the context, or in the chat, of `setting`.
  std::vector<ScoreCondition> score(const std::vector<std::string>& sentences,
                                    const ScoreCondition& setting) {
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

  const PlannedCondition* model_;
  ScoreSettings settings_;
  RunContext quiet_;  // The text's own warnings have been given.
};

}  // namespace

std::vector<int> misspelled_offsets(const std::string& text, const Dictionary& dictionary) {
  constexpr std::size_t most_words = 48;
  const IndexedText indexed(text);
  std::vector<int> offsets;
  for (const ProofPassage& passage : find_passages(text, most_words)) {
    for (std::size_t i = 0; i < passage.chunks.size(); ++i) {
      const ByteRange word = passage.chunks[i].word;
      if (std::ranges::any_of(spelling_edits(passage, i, dictionary),
                              [](const Edit& each) { return each.slips > 0; }))
        offsets.push_back(indexed.offset_at(static_cast<std::ptrdiff_t>(passage.begin + word.begin)));
    }
  }
  return offsets;
}

std::vector<Suggestion> suggest_edits(const ScoreCondition& condition, std::vector<int> offsets,
                                      const PlannedCondition& model, ScoreSettings settings,
                                      const Dictionary& dictionary, const RunContext& context) {
  std::ranges::sort(offsets);
  SentenceJudge judge(model, std::move(settings), context);
  const IndexedText text(condition.prompt);
  std::vector<ByteRange> sentences = sentences_of(condition.prompt);
  if (!sentences.empty() && (condition.chat || !condition.context.empty())) sentences.front().begin = 0;

  const ScoreCondition alone;
  std::vector<Suggestion> suggestions;
  for (const ByteRange& range : sentences) {
    const int start = text.offset_at(range.begin);
    const int end = text.offset_at(range.end);
    std::vector<int> own(std::ranges::lower_bound(offsets, start), std::ranges::lower_bound(offsets, end));
    if (own.empty()) continue;
    for (int& offset : own) offset -= start;
    context.on_activity(fmt::format("Suggestions: character {} of {}", start, text.size()));
    for (Suggestion& edit : judge.suggest(std::string(text.slice(start, end)), own, dictionary,
                                          start == 0 ? condition : alone)) {
      for (int* offset : {&edit.word_start, &edit.start, &edit.end}) *offset += start;
      suggestions.push_back(std::move(edit));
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

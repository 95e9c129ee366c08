#include "score/suggestions.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include <cstddef>
#include <iterator>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>
#include "core/utf8.h"
#include "score/document.h"
#include "text/indexed_text.h"
#include "text/segments.h"

namespace otherwords {
namespace {

// In bytes, by Levenshtein's rule.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

// Edits worth trying for one word of a scored sentence, without their gains. They come from the model's own
// alternatives, which should be many, and from the word's spelling; no word has a rule of its own.
// The words that are one token of a vocabulary, without their leading space.
using Lexicon = std::vector<std::string>;

// The alternatives that are letters or digits, likeliest first: those with a leading space, less the space,
// or those with none.
std::vector<std::string> pieces_at(const TokenScore& place, bool spaced) {
  std::vector<std::string> pieces;
  for (const ScoredToken& each : place.top) {
    const std::string& bytes = each.token.bytes;
    if (each.token.special || bytes.starts_with(' ') != spaced || find_invalid_utf8(bytes)) continue;
    const std::string piece = bytes.substr(spaced ? 1 : 0);
    const std::vector<ByteRange> words = find_words(piece, WordRule::unicode);
    if (!words.empty() && words.front().begin == 0) pieces.push_back(piece);
  }
  return pieces;
}

std::vector<std::string> replacements_for(const ScoreCondition& sentence, const WordScore& word,
                                          const IndexedText& text, const Lexicon& lexicon) {
  std::vector<std::string> found;
  const auto take = [&](const std::vector<std::string>& pieces, std::string_view stem, int most) {
    for (auto piece = pieces.begin(); piece != pieces.end() && most > 0; ++piece) {
      std::string candidate = std::string(stem) + *piece;
      if (candidate == word.text || std::ranges::count(found, candidate) > 0) continue;
      found.push_back(std::move(candidate));
      --most;
    }
  };

  // The likeliest words there, then the likeliest that are spelled nearly alike.
  const TokenScore& first = sentence.tokens[word.first_token];
  std::vector<std::string> words = pieces_at(first, first.token.bytes.starts_with(' '));
  take(words, "", 3);
  const std::size_t most_edits = word.text.size() > 2 ? 2 : 1;
  std::erase_if(words,
                [&](const std::string& other) { return edit_distance(word.text, other) > most_edits; });
  take(words, "", 4);

  // The same word with one or two letters more or fewer at its end, however unlikely here.
  words.clear();
  std::ranges::copy_if(lexicon, std::back_inserter(words), [&](const std::string& other) {
    const auto [shorter, longer] = std::minmax({other.size(), word.text.size()});
    return shorter > 2 && longer - shorter <= 2 && other.compare(0, shorter, word.text, 0, shorter) == 0;
  });
  take(words, "", 4);

  // Another first piece that ends alike, before the word's other pieces.
  if (word.token_count > 1 && first.end > word.start && first.end < word.end) {
    const std::string_view own = text.slice(word.start, first.end);
    words = pieces_at(first, first.token.bytes.starts_with(' '));
    std::erase_if(words, [&](const std::string& other) {
      return other.back() != own.back() || edit_distance(own, other) > 3;
    });
    for (std::string& other : words) other += text.slice(first.end, word.end);
    take(words, "", 4);
  }

  // Other endings, which reach the words that are more than one token.
  const std::size_t after = word.first_token + word.token_count;
  if (word.end - word.start > 1) take({""}, text.slice(word.start, word.end - 1), 1);
  if (const TokenScore& last = sentence.tokens[after - 1]; last.start > word.start) {
    take(pieces_at(last, false), text.slice(word.start, last.start), 2);
  }
  if (after < sentence.tokens.size()) take(pieces_at(sentence.tokens[after], false), word.text, 2);
  return found;
}

// In bytes.
std::vector<Suggestion> propose_edits(const ScoreCondition& sentence, std::size_t word_index,
                                      const Lexicon& lexicon) {
  const std::vector<WordScore>& words = sentence.words;
  const WordScore& word = words[word_index];
  const IndexedText text(sentence.prompt);
  std::vector<Suggestion> edits;
  const auto add = [&](Suggestion::Kind kind, int start, int end, const std::string& replacement) {
    std::string edited =
        std::string(text.slice(0, start)).append(replacement).append(text.slice(end, text.size()));
    edits.push_back({kind, word.start, start, end, replacement, std::move(edited)});
  };
  const auto is_space_at = [&](int offset) { return offset >= 0 && text.slice(offset, offset + 1) == " "; };
  if (word.token_count == 0) return edits;

  for (const std::string& other : replacements_for(sentence, word, text, lexicon)) {
    add(Suggestion::Kind::replace, word.start, word.end, other);
  }
  for (std::size_t left = std::max<std::size_t>(word_index, 1) - 1;
       left <= word_index && left + 1 < words.size(); ++left) {
    const int end = words[left].end;
    if (words[left + 1].start == end + 1 && is_space_at(end)) add(Suggestion::Kind::comma, end, end, ",");
  }
  if (words.size() > 1) {
    const bool space_before = is_space_at(word.start - 1);
    add(Suggestion::Kind::remove, word.start - (space_before ? 1 : 0),
        word.end + (!space_before && is_space_at(word.end) ? 1 : 0), "");
  }
  return edits;
}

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
      : model_(&model), settings_(std::move(settings)), quiet_(context.quiet()) {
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

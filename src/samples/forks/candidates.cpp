#include "samples/forks/candidates.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "samples/statistics/comparisons.h"
#include "samples/study/outcomes.h"
#include "text/indexed_text.h"
#include "text/units.h"

namespace otherwords {
namespace {

// Where a text has one of the answers. A letter counts only as a capital, since "a" is a word too.
std::vector<std::span<const Word>> places_of(std::span<const Words> answers, const Words& words) {
  std::vector<std::span<const Word>> places;
  for (const Words& answer : answers) {
    if (answer.empty()) continue;
    const bool is_letter = answer.size() == 1 && answer[0].text.size() == 1 && has_letter(answer[0].text);
    for (std::size_t i = 0; i + answer.size() <= words.size(); ++i) {
      const std::span<const Word> here = std::span(words).subspan(i, answer.size());
      if (!std::ranges::equal(here, answer, {}, &Word::key, &Word::key)) continue;
      const bool is_article = here[0].opens_sentence && i + 1 < words.size() && words[i + 1].joined;
      if (!is_letter || (begins_with_capital(here[0].text) && !is_article)) places.push_back(here);
    }
  }
  return places;
}

// One tested output, as far as a fork can be in it.
struct ForkText {
  OutputIndex index;
  const Output* output = nullptr;
  std::vector<int> answer_places;  // Of any answer that its prompt has had.
  std::optional<int> stated_at;    // The last place of its own, if outputs state theirs.
  std::vector<OutputSpan> word_spans;
};

class CandidateFinder {
 public:
  CandidateFinder(std::span<const SampleCondition> conditions, std::span<const OutputIndex> tested) {
    std::map<std::string_view, std::set<std::string>> answers_by_prompt;
    const auto answers_for = [&](const OutputIndex& index) -> auto& {
      const Output& output = conditions[index.condition].outputs[index.output];
      return answers_by_prompt[output.prompt ? *output.prompt : conditions[index.condition].prompt];
    };
    for (const OutputIndex& index : tested) {
      const Output& output = conditions[index.condition].outputs[index.output];
      texts_.push_back({index, &output});
      for (const std::string& each : answers_of(output, true)) {
        auto& known = answers_for(index);
        if (known.size() < most_answers) known.insert(each);
      }
    }
    std::size_t answered = 0;
    for (ForkText& text : texts_) {
      std::vector<Words> answers;
      for (const std::string& each : answers_for(text.index)) answers.push_back(vocabulary_.read(each));
      words_.front().push_back(read(text, answers));
      answered += answers_of(*text.output, false).empty() ? 0 : 1;
    }
    // An outcome from a column, such as "sad", may be in a text by chance.
    const auto stated =
        std::ranges::count_if(texts_, [](const ForkText& each) { return each.stated_at.has_value(); });
    if (10 * static_cast<std::size_t>(stated) < 9 * answered) {
      for (ForkText& text : texts_) text.stated_at.reset();
    }
  }

  void add_phrases(const english::WordSet& stop_words, const Monitor& monitor) {
    const PhraseIndex index(words_, vocabulary_, stop_words, monitor);
    for (std::size_t entry = 0; entry < index.entries().size(); ++entry) {
      const PhraseIndex::Entry& own = index.entries()[entry];
      if (own.outputs < fewest_outputs) break;
      std::map<std::size_t, OutputSpan> firsts;
      for (const auto& [condition, output, word] : own.places) {
        const std::vector<OutputSpan>& spans = texts_[output].word_spans;
        if (const auto [first, is_new] = firsts.emplace(output, spans[word]); is_new)
          first->second.end = spans[word + own.length - 1].end;
      }
      add(index.text(entry), false, firsts);
    }
  }

  void add_passages(const Outline& outline) {
    std::map<std::pair<int, int>, std::size_t> places;
    for (const ForkText& text : texts_)
      places.emplace(std::pair(text.index.condition, text.index.output), places.size());
    for (const RecurringPassage& passage : outline.passages) {
      std::map<std::size_t, OutputSpan> firsts;
      std::size_t with_answer = 0;
      for (const OutputSpan& member : passage.members) {
        const auto place = places.find({member.condition, member.output});
        if (place == places.end()) continue;
        const ForkText& text = texts_[place->second];
        if (member.end > text.output->outcome_start.value_or(member.end)) continue;
        const auto is_within = [&](int at) { return at >= member.start && at < member.end; };
        with_answer += std::ranges::any_of(text.answer_places, is_within) ? 1 : 0;
        OutputSpan& first = firsts.try_emplace(place->second, member).first->second;
        if (member.start < first.start) first = member;
      }
      if (firsts.size() >= fewest_outputs && 2 * with_answer < firsts.size())
        add(passage.label, true, firsts);
    }
  }

  std::vector<ForkCandidate> candidates;

 private:
  static constexpr std::size_t most_answers = 50;
  static constexpr int fewest_outputs = 3;

  // With `any`, also the expected one that it may have missed. A verdict is no word of the text.
  static std::vector<std::string> answers_of(const Output& output, bool any) {
    std::vector<std::string> answers;
    if (!output.target.empty() && (any || (!output.outcome && output.correct == true)))
      answers = alternatives_in(output.target);
    if (output.outcome && (output.outcome_start || !output.target.empty() || !verdict_in(*output.outcome)))
      answers.push_back(*output.outcome);
    return answers;
  }

  Words read(ForkText& text, std::span<const Words> answers) {
    const std::string& whole = text.output->text;
    const IndexedText offsets(whole);
    const auto offset_of = [&](const char* place) { return offsets.offset_at(place - whole.data()); };
    const Words words = vocabulary_.read(whole);
    std::vector<bool> is_answer(words.size());
    for (const std::span<const Word> place : places_of(answers, words)) {
      std::fill_n(is_answer.begin() + (place.data() - words.data()), place.size(), true);
      text.answer_places.push_back(offset_of(place.front().text.data()));
    }
    const std::vector<std::string> own = answers_of(*text.output, false);
    std::vector<Words> own_words(own.size());
    std::ranges::transform(own, own_words.begin(),
                           [&](const std::string& each) { return vocabulary_.read(each); });
    for (const std::span<const Word> place : places_of(own_words, words))
      text.stated_at = std::max(text.stated_at.value_or(0), offset_of(place.front().text.data()));

    Words kept;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const int start = offset_of(words[i].text.data());
      const int end = offset_of(words[i].text.data() + words[i].text.size());
      if (end > text.output->outcome_start.value_or(end)) break;
      if (is_answer[i]) continue;
      kept.emplace_back(words[i]).joined = words[i].joined && !is_answer[i - 1];
      text.word_spans.push_back({text.index.condition, text.index.output, start, end,
                                 std::round(1e4 * start / offsets.size()) / 1e4});
    }
    return kept;
  }

  void add(std::string label, bool is_passage, const std::map<std::size_t, OutputSpan>& firsts) {
    ForkCandidate& own = candidates.emplace_back(ForkCandidate{std::move(label), is_passage});
    int lateness = 0;
    for (const auto& [output, span] : firsts) {
      own.outputs.push_back(output);
      own.members.push_back(span);
      const ForkText& text = texts_[output];
      if (text.stated_at && !text.output->outcome_start) lateness += span.start > *text.stated_at ? 1 : -1;
    }
    own.follows_answer = lateness > 0;
  }

  Vocabulary vocabulary_;
  std::vector<ForkText> texts_;
  OutputWords words_{1};  // Of each text, without its answers.
};

// A few sentences make a passage too, and are worth embedding where there are not too many.
bool have_some_sentences(std::span<const SampleCondition> conditions) {
  constexpr std::size_t most_bytes = 600'000;
  std::size_t bytes = 0;
  std::size_t outputs = 0;
  std::size_t sentences = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) {
      if (bytes += output.text.size(); bytes > most_bytes) return false;
      ++outputs;
      sentences += find_markdown_sentences(output.text).size();
    }
  }
  return sentences >= 2 * outputs;
}

}  // namespace

std::vector<ForkCandidate> find_fork_candidates(const SamplesDocument& document,
                                                std::span<const OutputIndex> tested,
                                                const OutlineOptions& options, const Monitor& monitor) {
  CandidateFinder finder(document.conditions, tested);
  if (document.outline) {
    finder.add_passages(*document.outline);
  } else if (have_some_sentences(document.conditions)) {
    finder.add_passages(make_outline(document.conditions, options, monitor));
  }
  // In a short output, "not" or "she" may be what decides.
  finder.add_phrases(are_long(document.conditions) ? options.stop_words : english::WordSet(), monitor);
  return std::move(finder.candidates);
}

}  // namespace otherwords

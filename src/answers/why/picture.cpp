#include "answers/why/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/utf8.h"
#include "text/indexed_text.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string place_of(const Influence& influence) {
  return influence.turn ? fmt::format("turn {}", *influence.turn + 1) : std::string(name_of(influence.part));
}

std::string strongest_table(const AnswersCondition& condition, std::vector<Influence> own,
                            const Terminal& terminal) {
  constexpr std::size_t shown_words = 6;
  constexpr std::size_t shown_sentences = 3;
  if (own.empty()) return "";
  const bool are_sentences = own.front().is_sentence;
  const bool has_parts = std::ranges::any_of(
      condition.influences, [](const Influence& each) { return each.part != PromptPart::prompt; });
  std::ranges::stable_sort(own, std::greater(),
                           [](const Influence& each) { return std::abs(each.effect_bits); });
  std::vector<std::vector<std::string>> rows{{are_sentences ? "sentence" : "word", "effect, bits"}};
  if (!are_sentences) rows.front().insert(rows.front().end(), {"most changed by", "bits"});
  if (has_parts) rows.front().emplace_back("in");
  for (const Influence& each : own | std::views::take(are_sentences ? shown_sentences : shown_words)) {
    const std::string_view text =
        IndexedText(condition.text_of(each.part, each.turn)).slice(each.start, each.end);
    std::vector<std::string>& row = rows.emplace_back();
    row = {make_visible(shortened(text, std::max(terminal.columns - 30, 30))),
           fmt::format("{:+.2f}", each.effect_bits)};
    if (!are_sentences)
      row.insert(row.end(), {each.replacement.empty() ? "leaving it out" : make_visible(each.replacement),
                             fmt::format("{:+.2f}", each.replacement_bits)});
    if (has_parts) row.push_back(place_of(each));
  }
  return draw_table(rows, terminal);
}

}  // namespace

std::string draw_influences(const AnswersCondition& condition, std::string_view mark,
                            std::span<const std::size_t> order, const Terminal& terminal) {
  constexpr int most_answers = 3;
  std::string text;
  int explained = 0;
  for (const std::size_t answer : order) {
    std::vector<Influence> sentences;
    std::vector<Influence> words;
    for (const Influence& each : condition.influences)
      if (std::cmp_equal(each.answer, answer)) (each.is_sentence ? sentences : words).push_back(each);
    if ((sentences.empty() && words.empty()) || ++explained > most_answers) continue;
    const std::optional<int> versus = condition.why->versus;
    const std::string title = fmt::format(
        "{}Why \"{}\"{}", mark, make_visible(condition.answers[answer].text),
        versus ? fmt::format(" rather than \"{}\"", make_visible(condition.answers[*versus].text)) : "");
    text += fmt::format("\n{}\n{}{}", terminal.styled(Style::strong, title),
                        strongest_table(condition, sentences, terminal),
                        strongest_table(condition, words, terminal));
  }
  if (explained == 0) return text;
  return text +
         terminal.paragraph(
             "",
             "An effect above 0 favours the answer. These are the largest; --per influence gives them all.",
             Style::faint);
}

}  // namespace otherwords

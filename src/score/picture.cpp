
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "score/operation.h"
#include "score/proofread/views.h"
#include "text/indexed_text.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string_view meaning_of(Measure measure) {
  switch (measure) {
    case Measure::bands:
      return "Rank, in GLTR's bands: 1 is the likeliest token.";
    case Measure::rank:
      return "Rank: 1 is the likeliest token.";
    case Measure::surprisal:
      return "Surprisal, in bits: one more for each halving of probability.";
    case Measure::entropy:
      return "Entropy, in bits: how open the choice was, whatever was written.";
    case Measure::unexpectedness:
      break;
  }
  return "Unexpectedness: standard deviations by which surprisal exceeds what the model expected.";
}

// Whole characters, so the pieces of one character are one stretch.
struct Stretch {
  int start = 0;
  int end = 0;
  std::optional<double> value;
  std::optional<double> logprob;
  const TokenScore* most_marked = nullptr;
};

std::vector<Stretch> find_stretches(const ScoreCondition& condition, const Marking& marking) {
  std::vector<Stretch> stretches;
  for (const TokenScore& token : condition.tokens) {
    const std::optional<double> value = marking.value(token);
    if (stretches.empty() || token.start >= stretches.back().end) {
      stretches.push_back({token.start, token.end, value, token.logprob, &token});
      continue;
    }
    Stretch& last = stretches.back();
    last.end = std::max(last.end, token.end);
    last.logprob =
        last.logprob && token.logprob ? std::optional(*last.logprob + *token.logprob) : std::nullopt;
    if (value > marking.value(*last.most_marked)) last.most_marked = &token;
    last.value =
        marking.measure == Measure::surprisal ? surprisal_bits(last.logprob) : std::max(last.value, value);
  }
  return stretches;
}

// Black on three steps of one light-to-dark scale, which reads on any background and without hue.
std::string marked(std::string_view text, int level, const Terminal& terminal) {
  if (level == 0 || text.empty()) return std::string(text);
  if (!terminal.colour) return std::string(level, '[').append(text).append(level, ']');
  constexpr std::array backgrounds{229, 215, 203};
  return fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m", backgrounds[level - 1], text);
}

// Line breaks stay line breaks, and show as ⏎ only where they are marked.
std::string draw_piece(std::string_view piece, int level, const Terminal& terminal) {
  if (piece.size() > 1 && piece[0] == ' ' && piece[1] != ' ')
    return " " + draw_piece(piece.substr(1), level, terminal);
  std::string text;
  for (std::size_t end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
    text += marked(make_visible(piece.substr(0, level > 0 ? end + 1 : end)), level, terminal) + "\n";
    piece.remove_prefix(end + 1);
  }
  return text + marked(make_visible(piece), level, terminal);
}

std::string draw_text(const ScoreCondition& condition, std::span<const Stretch> stretches,
                      const Marking& marking, const Terminal& terminal) {
  std::string unscored;
  const std::span<const Token> read = condition.prompt_tokens;
  for (const Token& token : condition.chat ? read : read.first(condition.start_tokens))
    unscored += token.bytes;
  if (!condition.chat) unscored += condition.context;
  std::string text =
      unscored.empty() ? "" : terminal.styled(Style::faint, "After " + make_edges_visible(unscored)) + "\n\n";
  const IndexedText slicer(condition.prompt);
  int done = 0;
  for (const Stretch& stretch : stretches) {
    text += draw_piece(slicer.slice(done, stretch.start), 0, terminal);
    text += draw_piece(slicer.slice(stretch.start, stretch.end), marking.level(stretch.value), terminal);
    done = stretch.end;
  }
  return text + draw_piece(slicer.slice(done, slicer.size()), 0, terminal) + "\n";
}

std::string list_most_marked(const ScoreCondition& condition, std::vector<Stretch> stretches,
                             const Marking& marking, const Terminal& terminal) {
  constexpr std::size_t most_listed = 8;
  constexpr std::size_t most_alternatives = 3;
  std::erase_if(stretches,
                [&](const Stretch& each) { return marking.level(each.value) == 0 || !each.logprob; });
  if (stretches.empty()) return "";
  std::ranges::stable_sort(stretches, std::greater(), &Stretch::value);
  stretches.resize(std::min(stretches.size(), most_listed));

  const IndexedText slicer(condition.prompt);
  std::string text =
      "\n" + terminal.styled(Style::faint, "most marked         value  probability  likeliest there") + "\n";
  for (const Stretch& stretch : stretches) {
    const std::string word = make_edges_visible(slicer.slice(stretch.start, stretch.end));
    const std::vector<ScoredToken>& top = stretch.most_marked->top;
    std::vector<std::string> alternatives;
    for (const ScoredToken& other : std::span(top).first(std::min(top.size(), most_alternatives))) {
      alternatives.push_back(make_edges_visible(other.token.bytes) + " " + percent(other.logprob));
    }
    const std::optional<int> bound = stretch.most_marked->rank_above;
    const std::string value = bound && (marking.measure == Measure::rank || marking.measure == Measure::bands)
                                  ? fmt::format("more than {}", *bound)
                                  : fmt::format("{:.{}f}", *stretch.value,
                                                *stretch.value == static_cast<int>(*stretch.value) ? 0 : 1);
    text += fmt::format("{} {:>{}}{:>13}  {}\n", word, value, std::max(24 - display_width(word), 6),
                        percent(*stretch.logprob), fmt::join(alternatives, "  "));
  }
  return text;
}

std::string list_suggestions(const ScoreCondition& condition, const Terminal& terminal) {
  if (!condition.suggestions) return "";
  if (condition.suggestions->empty()) return "\nNo edit of a marked word makes its sentence likelier.\n";
  const IndexedText text(condition.prompt);
  std::string list = "\n" + terminal.styled(Style::faint, "bits gained  suggestion") + "\n";
  for (const Suggestion& edit : *condition.suggestions) {
    const std::string old = make_edges_visible(text.slice(edit.start, edit.end));
    std::string change = fmt::format("{} → {}", old, make_visible(edit.replacement));
    if (edit.kind != Suggestion::Kind::replace)
      change = edit.kind == Suggestion::Kind::comma ? "add a comma" : "delete " + old;
    list += fmt::format("{:>11.1f}  {}: {}\n", edit.gain_bits, change,
                        terminal.styled(Style::faint, make_visible(edit.sentence)));
  }
  return list;
}

std::string list_disagreements(const ScoreCondition& condition, std::span<const ScoreCondition> all,
                               const Terminal& terminal) {
  if (!condition.comparison || condition.comparison->largest.empty()) return "";
  const std::string heading =
      fmt::format("Largest disagreements with {}, in bits of surprisal\n   here   there  difference",
                  make_visible(all[condition.comparison->other].model.id));
  std::string list = "\n" + terminal.styled(Style::faint, heading) + "\n";
  for (const WordDifference& word : condition.comparison->largest) {
    list += fmt::format("{:>7.1f}{:>8.1f}{:>+12.1f}  {}\n", word.surprisal_bits, word.other_surprisal_bits,
                        word.difference_bits(), make_visible(word.text));
  }
  return list;
}

std::string draw_summary(const ScoreCondition& condition) {
  const ScoreSummary& summary = condition.summary;
  if (!summary.logprob) return "No token was scored.\n";
  const std::array limits = Marking::of(Measure::bands, 0).steps;
  const std::string_view kind = condition.method == ScoreMethod::causal ? "" : "pseudo-";
  return fmt::format(
      "{} of {} tokens scored: {}log-probability {:.3f}, {}perplexity {:.1f}\n"
      "In the top {}: {}; then to {}: {}; to {}: {}; beyond: {}{}\n",
      summary.scored_tokens, condition.tokens.size(), kind, *summary.logprob, kind, *summary.perplexity,
      limits[0], summary.rank_bands[0], limits[1], summary.rank_bands[1], limits[2], summary.rank_bands[2],
      summary.rank_bands[3],
      summary.unranked_tokens > 0 ? fmt::format("; beyond what the server shows: {}", summary.unranked_tokens)
                                  : "");
}

}  // namespace

std::optional<std::string> ScoreDocument::plain_text(const ViewOptions& view) const {
  return is_proofread() ? std::optional(corrected_texts(conditions, view.sources)) : std::nullopt;
}

// Each text with its less expected tokens marked, in colour or else in brackets, and the most marked listed.
std::optional<std::string> ScoreDocument::picture(const ViewOptions& view, const Terminal& terminal) const {
  if (is_proofread())
    return view.diff ? patch_of(conditions, view.sources) : draw_corrections(conditions, terminal);
  const auto asked = recorded_request<ScoreRequest>(request);
  if (!asked.table.empty() && !asked.suggest) return std::nullopt;
  const Marking marking = asked.marking(conditions);
  std::string text;
  for (const ScoreCondition& condition : conditions) {
    const std::vector<Stretch> stretches = find_stretches(condition, marking);
    text += terminal.styled(Style::strong, make_visible(condition.model.id)) + "\n" +
            draw_text(condition, stretches, marking, terminal) +
            list_most_marked(condition, stretches, marking, terminal) +
            list_suggestions(condition, terminal) + list_disagreements(condition, conditions, terminal) +
            "\n" + draw_summary(condition) + "\n";
  }
  text += terminal.styled(Style::faint, meaning_of(marking.measure)) + "\n";
  for (int level = 1; level <= std::ssize(marking.steps); ++level) {
    text += marked(fmt::format("above {:g}", marking.steps[level - 1]), level, terminal) +
            (level < 3 ? "  " : "\n");
  }
  return text;
}

}  // namespace otherwords

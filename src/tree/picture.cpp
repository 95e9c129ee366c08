
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include <string>
#include "terminal/terminal.h"
#include "text/visible.h"
#include "tree/branches.h"
#include "tree/document.h"
#include "tree/grid.h"

namespace otherwords {
namespace {

using Cells = std::vector<std::vector<std::string>>;

std::string draw_matches(std::span<const TreeCondition> conditions, std::span<const MatchedEntry> entries,
                         const Terminal& terminal) {
  if (entries.empty()) return "\nNo branch has a word of the lists.\n";
  Cells rows{{"match"}};
  for (const TreeCondition& condition : conditions)
    rows[0].push_back(conditions.size() > 1 ? make_visible(condition.label) : "count");
  for (const MatchedEntry& entry : entries) {
    rows.push_back({make_visible(entry.entry)});
    for (const int count : entry.counts) rows.back().push_back(count == 0 ? "·" : fmt::to_string(count));
  }
  return "\n" + draw_table(rows, terminal);
}

std::string draw_coverage(const std::string& title, std::span<const CoverageRow> coverage,
                          const Terminal& terminal) {
  Cells rows{{"branch rank", "matches", "distinct", "mean normalised probability"}};
  for (const auto& [rank, count, distinct, probability] : coverage) {
    rows.push_back({fmt::to_string(rank), fmt::to_string(count), fmt::to_string(distinct),
                    probability ? fmt::format("{:.3f}", *probability) : "none"});
  }
  return fmt::format("\n{}\n{}", terminal.styled(Style::strong, make_visible(title)),
                     draw_table(rows, terminal));
}

std::string draw_sentiment(std::span<const TreeCondition> conditions, const SentimentSource& source,
                           const Terminal& terminal) {
  Cells rows{{"branches", "negative", "neutral", "positive", "winning beam"}};
  for (const TreeCondition& condition : conditions) {
    std::vector<BranchSentiment> branches = *condition.sentiments;
    const std::vector<int> leaves = leaves_of(condition.tree);
    std::erase_if(branches, [&](const BranchSentiment& each) {
      return !std::ranges::binary_search(leaves, each.node);
    });
    rows.push_back({make_visible(condition.label)});
    for (const char* label : {"negative", "neutral", "positive"})
      rows.back().push_back(fmt::to_string(std::ranges::count(branches, label, &BranchSentiment::label)));
    if (condition.tree.beams.empty()) continue;
    const auto winner =
        std::ranges::find(branches, condition.tree.beams.front().node, &BranchSentiment::node);
    if (winner != branches.end())
      rows.back().push_back(fmt::format("{} ({:+.2f})", winner->label, winner->score));
  }
  const std::string note = fmt::format("Judged by {}, {} the prompt.", make_visible(source.model.id),
                                       source.sees_prompt ? "with" : "without");
  return "\n" + draw_table(rows, terminal) + terminal.styled(Style::faint, note) + "\n";
}

// A tree document's list matches, coverage and sentiment, as far as it has them.
std::string draw_findings(const TreeDocument& document, const Terminal& terminal) {
  const auto& conditions = document.conditions;
  std::string text;
  if (const auto& lists = document.list_findings) {
    text += draw_matches(conditions, lists->entries, terminal);
    for (const TreeCondition& condition : conditions)
      text += draw_coverage(condition.label, *condition.coverage, terminal);
    for (const PooledCoverage& pool : lists->pools)
      text += draw_coverage("Pooled: " + pool.label, pool.coverage, terminal);
  }
  return document.sentiment ? text + draw_sentiment(conditions, *document.sentiment, terminal) : text;
}

constexpr int gutter_columns = 2;

std::string token_label(const TreeNode& node) {
  const Token& token = node.token->token;
  if (token.special)
    return token.bytes.empty() ? fmt::format("<token {}>", token.id) : make_visible(token.bytes);
  // A piece of a character shows its bytes, and the last piece the character.
  if (node.added_text.empty()) return make_edges_visible(token.bytes);
  const std::string_view text = node.added_text;
  if (text.starts_with(' ') && starts_with_letter_or_digit(text.substr(1)))
    return make_edges_visible(text.substr(1));
  return (starts_with_letter_or_digit(text) ? "~" : "") + make_edges_visible(text);
}

std::string end_mark(const Tree& tree, int id) {
  const auto beam = std::ranges::find(tree.beams, id, &Beam::node);
  if (beam != tree.beams.end()) return fmt::format(" #{}", beam - tree.beams.begin() + 1);
  if (tree.nodes[id].status == NodeStatus::extended) return "";
  return tree.nodes[id].status == NodeStatus::open ? " ?" : " ×";
}

struct Labels {
  std::vector<std::string> words;
  std::vector<std::string> numbers;
  std::vector<Style> styles;
  std::vector<int> step_columns;  // By depth, with the gutter.
};

Labels label_nodes(const Tree& tree) {
  const std::size_t size = tree.nodes.size();
  Labels labels{std::vector<std::string>(size), std::vector<std::string>(size),
                std::vector(size, Style::faint), std::vector<int>(tree.nodes.back().depth + 1)};
  for (int id = 1; id < std::ssize(tree.nodes); ++id) {
    const TreeNode& node = tree.nodes[id];
    labels.words[id] = token_label(node);
    labels.numbers[id] = percent(node.token->logprob) + end_mark(tree, id);
    int& columns = labels.step_columns[node.depth];
    columns = std::max({columns, gutter_columns + display_width(labels.words[id]) + 1,
                        gutter_columns + display_width(labels.numbers[id]) + 1});
  }
  for (auto beam = tree.beams.rbegin(); beam != tree.beams.rend(); ++beam) {
    const Style style = beam->node == tree.beams.front().node ? Style::strong : Style::plain;
    for (int id = beam->node; id != 0; id = *tree.nodes[id].parent) labels.styles[id] = style;
  }
  return labels;
}

std::string_view gutter(const GridCell& cell) {
  if (cell.from_above) return !cell.node ? "│ " : (cell.to_below ? "├ " : "└ ");
  if (cell.to_below) return "┬ ";
  return cell.node ? "─ " : "  ";
}

std::string draw_row(std::span<const GridCell> cells, int first_depth, const Labels& labels,
                     const Terminal& terminal) {
  std::string words;
  std::string numbers;
  const auto add = [&](std::string& line, std::string_view lead, Style style, std::string_view text,
                       int columns) {
    line += lead == "  " ? std::string(lead) : terminal.styled(Style::faint, lead);
    if (!text.empty()) line += terminal.styled(style, text);
    line.append(columns - gutter_columns - display_width(text), ' ');
  };
  for (int column = 0; column < std::ssize(cells); ++column) {
    const GridCell& cell = cells[column];
    const int id = cell.node.value_or(0);  // The root's labels are empty.
    const int columns = labels.step_columns[first_depth + column];
    add(words, gutter(cell), labels.styles[id], labels.words[id], columns);
    add(numbers, cell.to_below ? "│ " : "  ", Style::faint, labels.numbers[id], columns);
  }
  const auto trimmed = [](const std::string& line) { return line.substr(0, line.find_last_not_of(' ') + 1); };
  return trimmed(words) + "\n" + trimmed(numbers) + "\n";
}

std::string draw_branches(const Tree& tree, const Terminal& terminal) {
  const Labels labels = label_nodes(tree);
  const std::vector<Branch> branches = split_into_branches(tree);
  const int depths = static_cast<int>(labels.step_columns.size());
  std::string text;
  for (int first = 1, end = 1; first < depths; first = end) {
    int columns = labels.step_columns[end++];
    while (end < depths && (columns += labels.step_columns[end]) <= terminal.columns) ++end;
    const std::string steps =
        end - first > 1 ? fmt::format("steps {} to {}", first, end - 1) : fmt::format("step {}", first);
    text += "\n" + (end - first < depths - 1 ? terminal.styled(Style::faint, steps) + "\n" : "");
    for (const auto& row : place_branches(branches, first, end))
      text += draw_row(row, first, labels, terminal);
  }
  return text;
}

// The prompt, and faintly whatever else the model read.
std::string draw_heading(const TreeCondition& condition, const Terminal& terminal) {
  const std::span tokens(condition.prompt_tokens);
  std::string added;
  for (const Token& token : condition.chat ? tokens : tokens.first(condition.start_tokens))
    added += token.bytes;
  added = added.empty() ? "" : terminal.styled(Style::faint, make_edges_visible(added));
  const std::string prompt = terminal.styled(Style::strong, make_edges_visible(condition.prompt));
  const std::string settings =
      fmt::format("{}, up to {} new tokens", make_visible(condition.model.id), condition.length);
  return fmt::format("{}\n{}\n", condition.chat ? prompt + "\n" + added : added + prompt,
                     terminal.styled(Style::faint, settings));
}

std::string draw_beams(const Tree& tree, const Terminal& terminal) {
  if (tree.beams.empty()) return "\nNo beam finished.\n";
  std::string text = "\n" + terminal.styled(Style::faint, "beam   logprob     score  text") + "\n";
  for (std::size_t i = 0; i < tree.beams.size(); ++i) {
    const Beam& beam = tree.beams[i];
    const TreeNode& last = tree.nodes[beam.node];
    text +=
        fmt::format("#{:<3}{:>10.3f}{:>10.3f}  {}{}\n", i + 1, beam.logprob, beam.score,
                    terminal.styled(i == 0 ? Style::strong : Style::plain, make_edges_visible(beam.text)),
                    last.status == NodeStatus::eos ? terminal.styled(Style::faint, token_label(last)) : "");
  }
  return text +
         terminal.styled(Style::faint, fmt::format("Together these beams have a probability of {}.",
                                                   percent(*tree.beams_logprob))) +
         "\n";
}

}  // namespace

// A column for each step, with the best beam on top, wrapped to the terminal's width.
std::optional<std::string> TreeDocument::picture(const ViewOptions& /*view*/,
                                                 const Terminal& terminal) const {
  std::string text;
  for (const TreeCondition& condition : conditions) {
    text += draw_heading(condition, terminal) + draw_branches(condition.tree, terminal) +
            draw_beams(condition.tree, terminal) + "\n";
  }
  return text +
         terminal.styled(
             Style::faint,
             "Under each token is its probability after those before it.\n"
             "# final beam   × dropped   ? still open   ~ no space before   ␣ space   ⏎ line break") +
         "\n" + draw_findings(*this, terminal);
}

}  // namespace otherwords

#include "tree/findings_picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "tree/branch_text.h"
#include "terminal/text_table.h"
#include "text/visible.h"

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

}  // namespace

std::string draw_findings(const Document& document, const Terminal& terminal) {
  const auto& conditions = std::get<std::vector<TreeCondition>>(document.conditions);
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

}  // namespace otherwords

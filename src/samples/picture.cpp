
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "samples/forks/find_forks.h"
#include "samples/graph/build_graph.h"
#include "samples/operation.h"
#include "samples/statistics_picture.h"
#include "text/units.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t most_outputs_shown = 5;
constexpr std::size_t most_paths_shown = 5;

std::string condition_heading(const SampleCondition& condition, std::size_t distinct,
                              const Terminal& terminal) {
  std::vector<std::string> facts;
  if (!condition.model.id.empty())
    facts.push_back(make_visible(condition.model.id) + (condition.chat ? ", chat" : ""));
  facts.push_back(fmt::format("{} output{}, {} distinct", condition.outputs.size(),
                              condition.outputs.size() == 1 ? "" : "s", distinct));
  if (const auto cut = std::ranges::count(condition.outputs, std::optional(Finish::length), &Output::finish);
      cut > 0) {
    facts.push_back(fmt::format("{} cut off, marked […]", cut));
  }
  if (condition.start_tokens > 0 && !condition.prompt_tokens.empty()) {
    facts.push_back("after " + make_visible(condition.prompt_tokens.front().bytes));
  }
  return fmt::format("{}\n{}\n", terminal.styled(Style::strong, make_visible(condition.label)),
                     terminal.styled(Style::faint, fmt::to_string(fmt::join(facts, " · "))));
}

std::string commonest_outputs(const SampleCondition& condition, std::size_t most, const Terminal& terminal) {
  std::vector<std::pair<int, const Output*>> tally;
  std::map<std::string_view, std::size_t> places;
  for (const Output& output : condition.outputs) {
    const auto [place, is_new] = places.emplace(output.text, tally.size());
    if (is_new) tally.emplace_back(0, &output);
    ++tally[place->second].first;
  }
  std::ranges::stable_sort(tally, std::greater(), [](const auto& entry) { return entry.first; });

  std::string text = condition_heading(condition, tally.size(), terminal);
  for (const auto& [count, output] : std::span(tally).first(std::min(tally.size(), most))) {
    std::vector<StyledWord> words;
    add_words(output->text, Style::plain, words);
    if (output->text.empty()) words.push_back({"(empty)", Style::faint});
    if (output->finish == Finish::length) words.push_back({" […]", Style::faint});
    text += terminal.wrapped(fmt::format("{:>6}  ", count), words);
  }
  if (most > 0 && tally.size() > most) {
    text += terminal.styled(Style::faint, fmt::format("{:8}and {} more", "", tally.size() - most)) + "\n";
  }
  return text + "\n";
}

std::string count_beside(const GraphStep& step, const GraphNode& node) {
  const std::string key = matching_key(step.text);
  int own = 0;
  for (const NodeVariant& variant : node.variants)
    own += matching_key(variant.text) == key ? variant.count : 0;
  // Only white space has a key that its variant may lack.
  return own == node.count || own == 0 ? fmt::format(" ({})", node.count)
                                       : fmt::format(" ({}, and {} alike)", own, node.count - own);
}

std::string path_lines(const WordGraph& graph, const GraphPath& path, int least_count,
                       const Terminal& terminal) {
  std::vector<StyledWord> words;
  for (const GraphStep& step : path.steps) {
    const GraphNode& node = graph.nodes[step.node];
    if (node.count >= least_count) {
      add_words(" " + std::string(without_edge_space(step.text)), Style::plain, words);
      words.push_back({.text = count_beside(step, node), .style = Style::faint, .clings = true});
    } else if (words.empty() || words.back().text != " …") {
      words.push_back({" …", Style::faint});
    }
  }
  return terminal.wrapped("  • ", words);
}

std::string describe_import(const ImportSummary& summary) {
  std::vector<std::string> formats;
  for (const ImportSummary::File& file : summary.files) {
    if (std::ranges::count(formats, make_visible(file.format)) == 0)
      formats.push_back(make_visible(file.format));
  }
  return fmt::format("Read as: {}.", fmt::join(formats, ", ")) +
         (summary.items ? fmt::format(" The {} prompts are items, not conditions.", *summary.items) : "");
}

std::string draw_main_paths(std::span<const SampleCondition> conditions, const WordGraph& graph,
                            const Terminal& terminal) {
  std::size_t smallest = graph.paths.size();
  for (const SampleCondition& condition : conditions) smallest = std::min(smallest, condition.outputs.size());
  const int least_count = std::max(static_cast<int>(smallest / 10), 2);
  const std::vector<std::size_t> paths =
      main_paths(graph, least_count, std::max(most_paths_shown, conditions.size()));
  std::string text = terminal.styled(Style::strong, "Main paths") + "\n";
  for (const std::size_t path : paths) text += path_lines(graph, graph.paths[path], least_count, terminal);

  std::string footer =
      paths.empty() ? fmt::format("Nothing is shared by {} outputs or more.", least_count)
                    : fmt::format(
                          "Each path is a real output's. A number counts the outputs, of {}, that have "
                          "the words before it there, and … stands for words in fewer than {}.",
                          graph.paths.size(), least_count);
  footer += graph.threshold ? fmt::format(" Similar words are merged, above {}.", *graph.threshold)
                            : " Only equal words are merged.";
  return text + terminal.paragraph("", footer, Style::faint);
}

}  // namespace

// Each condition's commonest outputs and the graph's main paths, or else the outline. Then the forks and the
// statistics.
std::optional<std::string> SamplesDocument::picture(const ViewOptions& /*view*/,
                                                    const Terminal& terminal) const {
  std::string text;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const std::string number = outline && conditions.size() > 1 ? fmt::format("[{}] ", i + 1) : "";
    text += number + commonest_outputs(conditions[i], outline ? 0 : most_outputs_shown, terminal);
  }
  text +=
      outline ? draw_outline(conditions, *outline, terminal) : draw_main_paths(conditions, graph, terminal);
  if (imported && !imported->files.empty())
    text += terminal.paragraph("", describe_import(*imported), Style::faint);
  if (const auto seed = imported ? std::nullopt : recorded_request<SampleRequest>(request).seed)
    text += terminal.paragraph("", fmt::format("The seed was {}.", *seed), Style::faint);
  return text + (forks ? draw_forks(*forks, terminal) : "") +
         (statistics ? draw_statistics(conditions, *statistics, terminal) : "");
}

}  // namespace otherwords

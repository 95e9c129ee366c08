#include "samples/graph/build_graph.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "samples/graph/alignment.h"
#include "samples/graph/labels.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

// For each node of the alignment, its chain. Chains are numbered in the order of their first nodes.
std::vector<int> number_chains(const Alignment& alignment) {
  constexpr int unseen = -1;
  constexpr int several = -2;  // A text's start or end counts as a neighbour of its own.
  std::vector<int> before(alignment.node_count, unseen);
  std::vector<int> after(alignment.node_count, unseen);
  const auto note = [](int& only, int neighbour) {
    only = only == unseen || only == neighbour ? neighbour : several;
  };
  for (const std::vector<int>& nodes : alignment.nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      note(before[nodes[i]], i > 0 ? nodes[i - 1] : several);
      note(after[nodes[i]], i + 1 < nodes.size() ? nodes[i + 1] : several);
    }
  }
  std::vector<int> chains(alignment.node_count);
  for (int node = 0, count = 0; node < alignment.node_count; ++node) {
    chains[node] = before[node] >= 0 && after[before[node]] == node ? chains[before[node]] : count++;
  }
  return chains;
}

// Unknown where a token reaches across either end, as the one that began a stop string may.
std::optional<double> probability_of(const Output& output, int start, int end, int size) {
  if (!output.logprob || !output.tokens || (output.finish == Finish::stop && end == size))
    return std::nullopt;
  std::span<const OutputToken> tokens = *output.tokens;
  if (output.finish == Finish::eos && !tokens.empty()) tokens = tokens.first(tokens.size() - 1);
  const auto first =
      start == 0 ? tokens.begin() : std::ranges::upper_bound(tokens, start, {}, &OutputToken::end);
  const auto last = std::ranges::upper_bound(tokens, end, {}, &OutputToken::end);
  const auto ends_at = [&](auto after, int offset) {
    return after != tokens.begin() && (after - 1)->end == offset;
  };
  if ((start > 0 && !ends_at(first, start)) || !ends_at(last, end)) return std::nullopt;
  double logprob = 0;
  for (auto token = first; token < last; ++token) logprob += token->logprob;
  return std::exp(logprob);
}

}  // namespace

WordGraph build_graph(std::span<const SampleCondition> conditions, const Corpus& corpus,
                      const Likeness& likeness, const Monitor& monitor) {
  const Alignment alignment = align_texts(corpus, likeness, monitor);
  const std::vector<int> chains = number_chains(alignment);
  WordGraph graph{
      .split = corpus.split, .threshold = likeness.threshold(), .sample_seed = corpus.sample_seed};
  std::vector<std::vector<Visit>> visits(chains.empty() ? 0 : std::ranges::max(chains) + 1);
  for (std::size_t index = 0; index < corpus.texts.size(); ++index) {
    const Corpus::Text& text = corpus.texts[index];
    const std::vector<int>& nodes = alignment.nodes[index];
    for (const auto& [condition, output_index] : text.sources) {
      const Output& output = conditions[condition].outputs[output_index];
      const IndexedText offsets(output.text);
      GraphPath& path = graph.paths.emplace_back(GraphPath{condition, output_index});
      std::ptrdiff_t byte = 0;
      for (std::size_t begin = 0, end = 0; begin < nodes.size(); begin = end) {
        const int chain = chains[nodes[begin]];
        while (end < nodes.size() && chains[nodes[end]] == chain) ++end;
        Visit visit{condition, std::span(text.units).subspan(begin, end - begin),
                    std::span(text.keys).subspan(begin, end - begin)};
        const int start = offsets.offset_at(byte);
        byte += std::ssize(visit.text());
        visit.probability = probability_of(output, start, offsets.offset_at(byte), offsets.size());
        path.steps.push_back({chain, std::string(visit.text())});
        visits[chain].push_back(visit);
      }
    }
  }
  std::ranges::sort(graph.paths, {},
                    [](const GraphPath& path) { return std::pair(path.condition, path.output); });
  for (const std::vector<Visit>& each : visits) graph.nodes.push_back(describe_node(each, conditions.size()));
  return graph;
}

}  // namespace otherwords

#include "samples/graph/build_graph.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <utility>

#include "samples/graph/alignment.h"
#include "text/indexed_text.h"
#include "text/units.h"

namespace otherwords {

namespace {

using Tally = std::map<std::string_view, int>;

std::string_view commonest(const Tally& tally) {
  return std::ranges::max_element(tally, {}, &Tally::value_type::second)->first;
}

// A token of white space has nothing else to show.
std::string_view shown_part(std::string_view text) {
  const std::string_view bare = without_edge_space(text);
  return bare.empty() ? text : bare;
}

std::optional<double> mean_of(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

LabelPiece describe_piece(std::span<const NodeVisit> visits, std::size_t index) {
  struct Word {
    int count = 0;
    Tally spellings;
    std::map<int, std::size_t> by_condition;
  };
  std::map<int, std::size_t> condition_counts;
  std::map<int, Word> by_key;
  Tally gaps;
  for (const NodeVisit& visit : visits) {
    const std::string_view unit = visit.units[index];
    const std::string_view shown = shown_part(unit);
    const std::string_view gap(unit.begin(), shown.begin());
    ++gaps[gap.find('\n') != std::string_view::npos ? "\n" : (gap.empty() ? "" : " ")];
    Word& word = by_key[visit.keys[index]];
    ++word.count;
    ++word.by_condition[visit.condition];
    ++condition_counts[visit.condition];
    ++word.spellings[shown];
  }
  std::multimap<int, const Word*, std::greater<>> words;
  for (const auto& [key, word] : by_key) words.emplace(word.count, &word);

  // A condition that has a fair part of the node gets a word of its own, or it would seem to say another's.
  constexpr std::size_t most_texts = 4;
  std::erase_if(condition_counts,
                [&](const auto& each) { return each.second < 2 || each.second * 10 < visits.size(); });
  const auto is_unspoken_for = [&](const auto& each) { return condition_counts.contains(each.first); };
  LabelPiece piece{.gap = std::string(commonest(gaps))};
  for (const auto& [count, word] : words) {
    if (piece.texts.empty() || count * std::size_t{5} > visits.size() ||
        (piece.texts.size() < most_texts && std::ranges::any_of(word->by_condition, is_unspoken_for))) {
      piece.texts.emplace_back(commonest(word->spellings));
      for (const auto& [condition, own] : word->by_condition) condition_counts.erase(condition);
    } else {
      piece.others += count;
    }
  }
  return piece;
}

std::string label_of(std::span<const LabelPiece> pieces) {
  std::string label;
  for (const LabelPiece& piece : pieces) {
    if (!label.empty() && !piece.gap.empty()) label += ' ';
    const bool long_texts = std::ranges::any_of(
        piece.texts, [](const std::string& text) { return text.find(' ') != std::string::npos; });
    for (const std::string& text : piece.texts) {
      if (&text != piece.texts.data()) label += long_texts ? " / " : "/";
      label += text;
    }
    if (piece.others > 0) label += long_texts ? " / …" : "/…";
  }
  return label;
}

}  // namespace

GraphNode describe_node(std::span<const NodeVisit> visits, std::size_t condition_count) {
  GraphNode node{.count = static_cast<int>(visits.size()), .counts = std::vector<int>(condition_count)};
  std::map<std::string_view, std::pair<int, std::vector<double>>> wordings;
  std::vector<double> probabilities;
  for (const NodeVisit& visit : visits) {
    ++node.counts[visit.condition];
    auto& [count, known] = wordings[shown_part(visit.text())];
    ++count;
    if (visit.probability) known.push_back(probabilities.emplace_back(*visit.probability));
  }
  for (auto& [text, vocabulary] : wordings)
    node.variants.push_back({std::string(text), vocabulary.first, mean_of(vocabulary.second)});
  std::ranges::stable_sort(node.variants, std::greater(), &NodeVariant::count);
  node.mean_probability = mean_of(probabilities);
  for (std::size_t i = 0; i < visits.front().units.size(); ++i)
    node.pieces.push_back(describe_piece(visits, i));
  node.label = label_of(node.pieces);
  return node;
}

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
                      const Similarity& similarity, const Monitor& monitor) {
  const Alignment alignment = align_texts(corpus, similarity, monitor);
  const std::vector<int> chains = number_chains(alignment);
  WordGraph graph{
      .split = corpus.split, .threshold = similarity.threshold(), .sample_seed = corpus.sample_seed};
  std::vector<std::vector<NodeVisit>> visits(chains.empty() ? 0 : std::ranges::max(chains) + 1);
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
        NodeVisit visit{condition, std::span(text.units).subspan(begin, end - begin),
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
  for (int id = 0; const std::vector<NodeVisit>& each : visits)
    graph.nodes.emplace_back(describe_node(each, conditions.size())).id = id++;
  return graph;
}

std::vector<std::size_t> main_paths(const WordGraph& graph, int least_count, std::size_t most) {
  std::vector<std::size_t> words_left;
  words_left.reserve(graph.nodes.size());
  for (const GraphNode& node : graph.nodes)
    words_left.push_back(node.count < least_count ? 0 : node.count * node.pieces.size());
  const auto gain = [&](const GraphPath& path) {
    std::size_t words = 0;
    for (const GraphStep& step : path.steps) words += words_left[step.node];
    return words;
  };
  std::vector<std::size_t> chosen;
  while (chosen.size() < most && !graph.paths.empty()) {
    const auto best = std::ranges::max_element(graph.paths, {}, gain);
    if (gain(*best) == 0) break;
    chosen.push_back(best - graph.paths.begin());
    for (const GraphStep& step : best->steps) words_left[step.node] = 0;
  }
  return chosen;
}

}  // namespace otherwords

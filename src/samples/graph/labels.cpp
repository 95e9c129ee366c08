#include "samples/graph/labels.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <string>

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

LabelPiece describe_piece(std::span<const Visit> visits, std::size_t index) {
  struct Word {
    int count = 0;
    Tally spellings;
    std::map<int, std::size_t> by_condition;
  };
  std::map<int, std::size_t> condition_counts;
  std::map<int, Word> by_key;
  Tally gaps;
  for (const Visit& visit : visits) {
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

GraphNode describe_node(std::span<const Visit> visits, std::size_t condition_count) {
  GraphNode node{.count = static_cast<int>(visits.size()), .counts = std::vector<int>(condition_count)};
  std::map<std::string_view, std::pair<int, std::vector<double>>> wordings;
  std::vector<double> probabilities;
  for (const Visit& visit : visits) {
    ++node.counts[visit.condition];
    auto& [count, known] = wordings[shown_part(visit.text())];
    ++count;
    if (visit.probability) known.push_back(probabilities.emplace_back(*visit.probability));
  }
  for (auto& [text, wording] : wordings)
    node.variants.push_back({std::string(text), wording.first, mean_of(wording.second)});
  std::ranges::stable_sort(node.variants, std::greater(), &NodeVariant::count);
  node.mean_probability = mean_of(probabilities);
  for (std::size_t i = 0; i < visits.front().units.size(); ++i)
    node.pieces.push_back(describe_piece(visits, i));
  node.label = label_of(node.pieces);
  return node;
}

}  // namespace otherwords

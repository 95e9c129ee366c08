#include <algorithm>
#include <utility>

#include "formats/read/reading.h"
#include "text/indexed_text.h"

namespace otherwords::reading {
namespace {

Output read_output(const Json& json) {
  Output output{.text = json.at("text"),
                .logprob = optional_at<double>(json, "logprob"),
                .sampler_logprob = optional_at<double>(json, "sampler_logprob"),
                .source_line = optional_at<int>(json, "source_line"),
                .prompt = optional_at<std::string>(json, "prompt"),
                .reasoning = optional_at<std::string>(json, "reasoning").value_or(""),
                .place = optional_at<int>(json, "place")};
  if (has(json, "finish"))
    output.finish = static_cast<Finish>(place_of(json["finish"], {"eos", "stop", "length"}));
  if (!has(json, "token_ends")) return output;
  const int size = IndexedText(output.text).size();
  const std::vector<int> ends =
      list_at(json, "token_ends", [&](const Json& end) { return index_of(end, size + 1); });
  const std::vector<TokenId> ids = read_token_ids(json, ends.size());
  const auto logprobs =
      optional_at<std::vector<double>>(json, "token_logprobs").value_or(std::vector<double>(ends.size()));
  if (logprobs.size() != ends.size() || !std::ranges::is_sorted(ends))
    refuse_damaged("an output's lists of tokens disagree");
  output.tokens.emplace();
  for (std::size_t i = 0; i < ids.size(); ++i) output.tokens->push_back({ids[i], logprobs[i], ends[i]});
  return output;
}

SampleCondition read_sample_condition(const Json& json) {
  SampleCondition condition{read_condition(json), std::nullopt, list_at(json, "outputs", read_output)};
  if (has(json, "settings")) {
    const Json& settings = json["settings"];
    condition.settings = SampleSettings{{settings.at("temperature"), integer_at(settings, "top_k"),
                                         settings.at("top_p"), settings.at("min_p")},
                                        integer_at(settings, "length"),
                                        settings.at("stop")};
  }
  return condition;
}

GraphNode read_graph_node(const Json& json, std::size_t conditions) {
  const auto read_piece = [](const Json& piece) {
    return LabelPiece{piece.at("texts"), piece.at("gap"), integer_at(piece, "others")};
  };
  const auto read_variant = [](const Json& variant) {
    return NodeVariant{variant.at("text"), integer_at(variant, "count"),
                       optional_at<double>(variant, "mean_probability")};
  };
  require_size(json.at("counts").size(), conditions);
  return {json.at("label"),
          integer_at(json, "count"),
          list_at(json, "counts", value_of<int>),
          list_at(json, "pieces", read_piece),
          list_at(json, "variants", read_variant),
          optional_at<double>(json, "mean_probability")};
}

WordGraph read_graph(const Json& json, const std::vector<SampleCondition>& conditions) {
  WordGraph graph{
      .split = static_cast<Split>(place_of(json.at("split"), {"word", "phrase", "sentence", "token"})),
      .threshold = optional_at<double>(json, "threshold"),
      .sample_seed = optional_at<std::uint64_t>(json, "sample_seed"),
      .nodes =
          list_at(json, "nodes", [&](const Json& node) { return read_graph_node(node, conditions.size()); })};
  if (has(json, "embedder")) graph.embedder = read_model(json["embedder"]);
  if (graph.threshold && !graph.embedder) refuse_damaged("the graph has no embedder");
  graph.paths = list_at(json, "paths", [&](const Json& path) {
    const int condition = index_at(path, "condition", conditions.size());
    int last = -1;
    return GraphPath{condition, index_at(path, "output", conditions[condition].outputs.size()),
                     list_at(path, "steps", [&](const Json& step) {
                       const int node = index_at(step, "node", graph.nodes.size());
                       if (node <= std::exchange(last, node)) refuse_damaged("a path runs backwards");
                       return GraphStep{node, step.at("text")};
                     })};
  });
  return graph;
}

}  // namespace

void read_samples(const Json& json, Document& document) {
  std::vector<SampleCondition> conditions = list_at(json, "conditions", read_sample_condition);
  document.graph = read_graph(json.at("graph"), conditions);
  if (has(json, "statistics")) document.statistics = read_statistics(json, conditions);
  if (has(json, "imported")) {
    const Json& summary = json["imported"];
    document.imported = ImportSummary{
        summary.at("columns"), summary.at("text_columns"), summary.at("by"),
        list_at(summary, "groups", [](const Json& group) {
          return ImportSummary::Group{group.at("label"), integer_at(group, "outputs"), group.at("chosen")};
        })};
  }
  document.conditions = std::move(conditions);
}

std::vector<SampleCondition> read_outputs(const Json& json) {
  if (json.at("kind") == SampleCondition::kind) return list_at(json, "conditions", read_sample_condition);
  return list_at(json, "conditions", [](const Json& tree) {
    return SampleCondition{read_condition(tree), std::nullopt, list_at(tree, "beams", read_output)};
  });
}

}  // namespace otherwords::reading

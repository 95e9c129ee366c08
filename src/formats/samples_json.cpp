#include "formats/samples_json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"
#include "formats/statistics_json.h"

namespace otherwords {
namespace {

Json output_json(const Output& output) {
  const auto of_tokens = [&](auto member) {
    if (!output.tokens) return Json();
    Json list = Json::array();
    for (const OutputToken& token : *output.tokens) list.push_back(token.*member);
    return list;
  };
  Json json{{"text", output.text},
            {"token_ids",
             output.tokens ? ids_json(of_tokens(&OutputToken::id).get<std::vector<TokenId>>()) : Json()},
            {"token_logprobs", output.logprob ? of_tokens(&OutputToken::logprob) : Json()},
            {"token_ends", of_tokens(&OutputToken::end)},
            {"logprob", or_null(output.logprob)},
            {"sampler_logprob", or_null(output.sampler_logprob)},
            {"finish", finish_json(output.finish)},
            {"source_line", or_null(output.source_line)},
            {"prompt", or_null(output.prompt)}};
  if (!output.reasoning.empty()) json["reasoning"] = output.reasoning;
  if (output.place) json["place"] = *output.place;
  return json;
}

Json settings_json(const SampleSettings& settings) {
  const SamplerSettings& sampler = settings.sampler;
  return {{"temperature", sampler.temperature},
          {"top_k", sampler.top_k},
          {"top_p", sampler.top_p},
          {"min_p", sampler.min_p},
          {"length", settings.length},
          {"stop", settings.stop}};
}

Json graph_node_json(const GraphNode& node, std::size_t id) {
  Json pieces = Json::array();
  for (const LabelPiece& piece : node.pieces) {
    pieces.push_back({{"texts", piece.texts}, {"gap", piece.gap}, {"others", piece.others}});
  }
  Json variants = Json::array();
  for (const NodeVariant& variant : node.variants) {
    variants.push_back({{"text", variant.text},
                        {"count", variant.count},
                        {"mean_probability", or_null(variant.mean_probability)}});
  }
  return {{"id", id},
          {"label", node.label},
          {"count", node.count},
          {"counts", node.counts},
          {"pieces", std::move(pieces)},
          {"variants", std::move(variants)},
          {"mean_probability", or_null(node.mean_probability)}};
}

Json path_json(const GraphPath& path) {
  Json steps = Json::array();
  for (const GraphStep& step : path.steps) steps.push_back({{"node", step.node}, {"text", step.text}});
  return {{"condition", path.condition}, {"output", path.output}, {"steps", std::move(steps)}};
}

}  // namespace

std::string_view finish_name(Finish finish) {
  constexpr std::array<std::string_view, 3> names{"eos", "stop", "length"};
  return names.at(static_cast<std::size_t>(finish));
}

Json finish_json(std::optional<Finish> finish) { return finish ? Json(finish_name(*finish)) : Json(); }

Json import_summary_json(const ImportSummary& summary) {
  Json groups = Json::array();
  for (const auto& [label, outputs, chosen] : summary.groups) {
    groups.push_back({{"label", label}, {"outputs", outputs}, {"chosen", chosen}});
  }
  return {{"columns", summary.columns},
          {"text_columns", summary.text_columns},
          {"by", summary.by},
          {"groups", groups}};
}

void append_condition(std::string& text, const SampleCondition& condition, const Diversity* diversity) {
  Json json = condition_json(condition);
  if (condition.model.id.empty()) json["model"] = nullptr;
  if (condition.prompt_tokens.empty()) json["prompt_tokens"] = json["prompt_token_ids"] = nullptr;
  json["settings"] = condition.settings ? settings_json(*condition.settings) : Json();
  json["diversity"] = diversity != nullptr ? diversity_json(*diversity) : Json();
  append_with_list(text, json, "outputs", condition.outputs.size(),
                   [&](std::size_t i) { text += write_json(output_json(condition.outputs[i])); });
}

void append_graph(std::string& text, const WordGraph& graph) {
  const Json head{{"split", split_names.at(static_cast<std::size_t>(graph.split))},
                  {"threshold", or_null(graph.threshold)},
                  {"embedder", graph.embedder ? model_json(*graph.embedder) : Json()},
                  {"sample_seed", or_null(graph.sample_seed)}};
  append_with_list(text, head, "nodes", graph.nodes.size(),
                   [&](std::size_t id) { text += write_json(graph_node_json(graph.nodes[id], id)); });
  add_list(text, "paths", graph.paths.size(),
           [&](std::size_t i) { text += write_json(path_json(graph.paths[i])); });
}

}  // namespace otherwords

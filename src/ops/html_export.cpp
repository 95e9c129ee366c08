#include "ops/html_export.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "formats/document_html.h"
#include "formats/document_json.h"
#include "formats/samples_json.h"
#include "hub/model_files.h"
#include "samples/graph_maker.h"
#include "ops/operations.h"
#include "ops/shareable.h"
#include "ops/shell_command.h"

namespace otherwords {
namespace {

// An export starts no download.
bool is_at_hand(const std::string& model) {
  std::error_code ignored;
  return std::filesystem::is_directory(model, ignored) ||
         std::ranges::count(cached_model_ids(), model.substr(0, model.find('@'))) > 0;
}

std::vector<WordGraph> other_graphs(const Document& document, const RunContext& context) {
  constexpr std::size_t most_paths_for_all_levels = 2000;
  if (!document.graph) return {};
  const auto& conditions = std::get<std::vector<SampleCondition>>(document.conditions);
  const auto has_tokens = [](const SampleCondition& condition) {
    return std::ranges::all_of(condition.outputs,
                               [](const Output& output) { return output.tokens.has_value(); });
  };
  if (document.graph->split == Split::token && !std::ranges::all_of(conditions, has_tokens)) return {};
  const Request request = recorded_request(operation_of(document), Json::parse(document.request_json));
  std::vector<std::optional<double>> levels{std::nullopt};
  if (document.graph->paths.size() <= most_paths_for_all_levels && is_at_hand(request.text("embedder")))
    levels.insert(levels.end(), {0.7, 0.5, 0.3});
  std::erase(levels, document.graph->threshold);

  RunContext quiet{.models = context.models, .monitor = context.monitor};  // The document has the warnings.
  const std::uint64_t seed = document.graph->sample_seed.value_or(0);
  std::vector<WordGraph> graphs;
  try {
    for (const std::optional<double>& level : levels)
      graphs.push_back(GraphMaker(request.with("merge", level ? Json(*level) : Json("exact")), quiet)
                           .make(conditions, seed));
  } catch (const Error& error) {
    // After a stop, the file is still worth having.
    if (error.code() != ErrorCode::cancelled)
      context.on_warning(std::string(error.what()) + " The file has fewer merge levels.");
  }
  return graphs;
}

}  // namespace

std::string export_html(const Document& document, std::span<const std::string> kept_columns,
                        const std::string& view_json, std::string_view viewer, const RunContext& context) {
  const Document shared = shareable(document, kept_columns);
  std::vector<WordGraph> graphs = other_graphs(document, context);
  for (WordGraph& graph : graphs) {
    if (!graph.embedder || !graph.embedder->id.starts_with('/')) continue;
    graph.embedder->id =
        recorded_request(operation_of(shared), Json::parse(shared.request_json)).text("embedder");
  }
  const Json head{{"command", shell_command(operation_of(shared), Json::parse(shared.request_json))},
                  {"view", Json::parse(view_json)}};
  std::string data;
  append_with_list(data, head, "graphs", graphs.size(),
                   [&](std::size_t i) { append_graph(data, graphs[i]); });
  data.back() = ',';
  return fill_viewer(viewer, data + "\"document\":" + document_json(shared) + "}");
}

}  // namespace otherwords

#include "samples/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <ranges>

#include "core/byte_sizes.h"
#include "core/platform.h"
#include "engine/neighbours.h"
#include "hub/model_files.h"
#include "request/limits.h"
#include "samples/graph/build_graph.h"
#include "samples/graph/corpus.h"
#include "samples/outline/make_outline.h"
#include "text/segments.h"
#include "text/units.h"

namespace otherwords {
namespace {

Meanings find_meanings(std::span<const std::string> keys, double threshold, WordEmbeddings& embeddings,
                       const Monitor& monitor) {
  constexpr std::size_t most_neighbours = 16;
  // An embedder finds any two possessives alike.
  std::vector<std::string> texts;
  for (const std::string& key : keys)
    texts.push_back(key.substr(0, key.size() - (key.ends_with("'s") ? 2 : 0)));
  Meanings meanings{.vectors = embeddings.embed(texts),
                    .neighbours = std::vector<std::vector<Neighbour>>(keys.size())};
  std::vector<int> readable;
  std::vector<std::span<const float>> vectors;
  for (int key = 0; key < std::ssize(keys); ++key) {
    if (meanings.vectors[key].empty()) continue;
    readable.push_back(key);
    vectors.push_back(meanings.vectors[key]);
  }
  const std::vector<std::vector<Neighbour>> found =
      find_neighbours(vectors, threshold, most_neighbours, monitor);
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const auto& [other, similarity] : found[i])
      meanings.neighbours[readable[i]].push_back({readable[other], similarity});
  }
  return meanings;
}

// Refuses them if there is no memory for their graph.
std::size_t most_graph_outputs(std::span<const SampleCondition> conditions, bool is_beside_outline) {
  constexpr std::uint64_t memory_per_text_byte = 300;  // When no two words merge.
  std::uint64_t bytes = 0;
  std::size_t outputs = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) bytes += output.text.size();
    outputs += condition.outputs.size();
  }
  const std::size_t most =
      is_beside_outline
          ? std::max<std::size_t>(outputs * limits::long_graph_bytes / bytes, 2 * conditions.size())
          : limits::graph_outputs;
  const std::uint64_t needed = bytes * memory_per_text_byte * most / std::max(outputs, most);
  if (needed <= available_memory_bytes()) return most;
  throw Error(
      ErrorCode::too_large,
      fmt::format(
          "The graph could need {} of memory and only {} is available; give fewer or shorter outputs.",
          describe_bytes(needed), describe_bytes(available_memory_bytes())));
}

// Of the passages that are shown first, as far as they leave a file small.
std::vector<WordGraph> passage_graphs(std::span<const SampleCondition> conditions, const Outline& outline,
                                      AnalysisOptions options, RunContext& context) {
  constexpr std::size_t most_bytes = 70'000;
  options.split = "word";
  std::vector<int> order(outline.passages.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int passage) { return outline.passages[passage].rank; });
  std::vector<WordGraph> graphs;
  for (std::size_t bytes = 0; const int passage : order) {
    SampleCondition sentences;
    for (const OutputSpan& member :
         outline.passages[passage].members | std::views::take(limits::passage_graph_sentences))
      bytes += sentences.outputs.emplace_back(Output{text_of(member, conditions)}).text.size();
    if (bytes > most_bytes) break;
    graphs.emplace_back(GraphMaker(options, context).make({&sentences, 1}, 0)).passage = passage;
  }
  return graphs;
}

// An export starts no download.
bool is_at_hand(const std::string& model) {
  std::error_code ignored;
  return std::filesystem::is_directory(model, ignored) ||
         std::ranges::count(cached_model_ids(), model.substr(0, model.find('@'))) > 0;
}

}  // namespace

english::WordSet requested_stop_words(const AnalysisOptions& request) {
  std::string list = request.stop_words;
  if (list.empty()) return english::stop_words();
  std::ranges::replace_if(list, [](char c) { return c == ',' || c == ';'; }, ' ');
  english::WordSet words;
  for (const ByteRange& word : find_words(list, WordRule::whitespace)) {
    words.insert(matching_key(std::string_view(list).substr(word.begin, word.end - word.begin)));
  }
  return words;
}

GraphMaker::GraphMaker(const AnalysisOptions& request, RunContext& context)
    : context_(&context),
      split_(named<Split>(request.split)),
      has_outline_(request.outline != "off"),
      merge_{.threshold = request.merge,
             .merge_contrasts = request.merge_contrasts,
             .stop_words = requested_stop_words(request)} {
  if (!merge_.threshold) return;
  try {
    embeddings_.emplace(request.embedder, context);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("The embedder failed (with --merge exact none is needed): {}", error.what()),
                "embedder");
  }
}

WordGraph GraphMaker::make(std::span<const SampleCondition> conditions, std::uint64_t seed) {
  return make_with(conditions, seed, context_->monitor);
}

WordGraph GraphMaker::make_quickly(std::span<const SampleCondition> conditions, std::uint64_t seed) {
  merge_.threshold.reset();
  embeddings_.reset();
  return make_with(conditions, seed, {});
}

WordGraph GraphMaker::make_with(std::span<const SampleCondition> conditions, std::uint64_t seed,
                                const Monitor& monitor) {
  // A picture can show few of the words of long outputs, and their outline stands for them all.
  const bool is_beside_outline = has_outline_ && are_long(conditions);
  const Corpus corpus =
      make_corpus(conditions, {split_, most_graph_outputs(conditions, is_beside_outline), seed});
  if (corpus.sample_seed && !is_beside_outline) {
    context_->warn(WarningCode::graph_sample, "",
                   fmt::format("The graph has a random sample of {} of the outputs, drawn with seed {}.",
                               limits::graph_outputs, seed));
  }
  // To an English embedder, unrelated words of another language are alike.
  if (embeddings_ && embeddings_->is_english() && !std::ranges::all_of(conditions, looks_english)) {
    context_->warn(WarningCode::embedder_language, "embedder",
                   fmt::format("{} is for English and some outputs seem not to be, so only equal words are "
                               "merged; to merge similar "
                               "ones, "
                               "choose a multilingual embedder such as "
                               "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2.",
                               embeddings_->model().id));
    merge_.threshold.reset();
    embeddings_.reset();
  }
  Meanings meanings;
  if (embeddings_) meanings = find_meanings(corpus.keys, *merge_.threshold, *embeddings_, monitor);
  context_->announce("Merging the outputs");
  WordGraph graph = build_graph(conditions, corpus, Similarity(corpus, meanings, merge_), monitor);
  if (embeddings_) graph.embedder = embeddings_->model();
  return graph;
}

// A few more merge levels, if their embedder is on this machine. An outline has its passages' graphs instead.
std::vector<JsonText> SamplesDocument::other_graphs(const RunContext& context,
                                                    const ShortenPaths& shorten) const {
  constexpr std::size_t most_paths_for_all_levels = 2000;
  const auto has_tokens = [](const SampleCondition& condition) {
    return std::ranges::all_of(condition.outputs,
                               [](const Output& output) { return output.tokens.has_value(); });
  };
  if (conditions.size() > limits::conditions) return {};
  if (!outline && graph.split == Split::token && !std::ranges::all_of(conditions, has_tokens)) return {};
  AnalysisOptions options = analysis_of(*this);
  const bool has_embedder = is_at_hand(options.embedder);
  std::vector<std::optional<double>> levels{std::nullopt};
  if (graph.paths.size() <= most_paths_for_all_levels && has_embedder)
    levels.insert(levels.end(), {0.7, 0.5, 0.3});
  std::erase(levels, graph.threshold);
  if (outline) levels.clear();

  RunContext quiet = context.quiet();  // The document has the warnings.
  std::vector<JsonText> graphs;
  const auto add = [&](WordGraph other) {
    if (other.embedder) shorten(other.embedder->id);
    graphs.push_back({record_json(other)});
  };
  try {
    for (const std::optional<double>& level : levels) {
      options.merge = level;
      add(GraphMaker(options, quiet).make(conditions, graph.sample_seed.value_or(0)));
    }
    options.merge = has_embedder ? graph.threshold : std::nullopt;
    if (outline) std::ranges::for_each(passage_graphs(conditions, *outline, options, quiet), add);
  } catch (const Error& error) {
    // After a stop, the file is still worth having.
    if (error.code() != ErrorCode::cancelled)
      context.on_warning({WarningCode::merge_levels, "embedder",
                          std::string(error.what()) + " The file has fewer merge levels."});
  }
  return graphs;
}

}  // namespace otherwords

#include "samples/graph_maker.h"

#include <fmt/format.h>

#include <algorithm>

#include "samples/graph/build_graph.h"
#include "samples/graph/language.h"
#include "engine/machine.h"
#include "engine/neighbours.h"
#include "request/limits.h"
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

void require_graph_memory(std::span<const SampleCondition> conditions) {
  constexpr std::uint64_t memory_per_text_byte = 300;  // When no two words merge.
  std::uint64_t bytes = 0;
  std::size_t outputs = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) bytes += output.text.size();
    outputs += condition.outputs.size();
  }
  const std::uint64_t needed =
      bytes * memory_per_text_byte * limits::graph_outputs / std::max(outputs, limits::graph_outputs);
  if (needed <= available_memory_bytes()) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format(
          "The graph could need {} of memory and only {} is available; give fewer or shorter outputs.",
          describe_bytes(needed), describe_bytes(available_memory_bytes())));
}

}  // namespace

std::vector<Field> graph_fields() {
  return {
      {.name = "split",
       .type = FieldType::choice,
       .default_json = R"("word")",
       .choices = {split_names.begin(), split_names.end()},
       .help = "What the graph is made of. Phrases end at commas and the like; tokens are the model's."},
      {.name = "merge",
       .type = FieldType::number,
       .default_json = "0.5",
       .minimum = 0,
       .maximum = 1,
       .choices = {"exact"},
       .help =
           "Words merge if their similarity, less a penalty for distance, is above this. exact merges equal "
           "words, ignoring case and punctuation, and needs no model."},
      {.name = "merge_contrasts",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Let opposites, negations, different numbers, names, grades and genders, and words that tell "
               "the conditions apart merge too."},
      {.name = "embedder",
       .default_json = default_embedder_json,
       .help = "The sentence-transformers model that judges similarity."},
      {.name = "stop_words",
       .from_file = true,
       .default_json = R"("")",
       .help =
           "The words that merge by their neighbours, in place of the English list, parted by white space or "
           "commas. Over HTTP, the file's content."},
  };
}

english::WordSet requested_stop_words(const Request& request) {
  std::string list = request.text("stop_words");
  if (list.empty()) return english::stop_words();
  std::ranges::replace_if(list, [](char c) { return c == ',' || c == ';'; }, ' ');
  english::WordSet words;
  for (const ByteRange& word : find_words(list, WordRule::whitespace)) {
    words.insert(matching_key(std::string_view(list).substr(word.begin, word.end - word.begin)));
  }
  return words;
}

GraphMaker::GraphMaker(const Request& request, RunContext& context)
    : context_(&context),
      split_(static_cast<Split>(std::ranges::find(split_names, request.text("split")) - split_names.begin())),
      merge_{.threshold = request.number_if_any("merge"),
             .merge_contrasts = request.flag("merge_contrasts"),
             .stop_words = requested_stop_words(request)} {
  if (!merge_.threshold) return;
  try {
    embeddings_.emplace(request.text("embedder"), context);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("The embedder failed (with --merge exact none is needed): {}", error.what()));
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
  require_graph_memory(conditions);
  const Corpus corpus = make_corpus(conditions, {split_, limits::graph_outputs, seed});
  if (corpus.sample_seed) {
    context_->warn(fmt::format("The graph has a random sample of {} of the outputs, drawn with seed {}.",
                               limits::graph_outputs, seed));
  }
  // To an English embedder, unrelated words of another language are alike.
  if (embeddings_ && embeddings_->is_english() && !std::ranges::all_of(conditions, looks_english)) {
    context_->warn(fmt::format(
        "{} is for English and some outputs seem not to be, so only equal words are merged; to merge similar "
        "ones, "
        "choose a multilingual embedder such as sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2.",
        embeddings_->model().id));
    merge_.threshold.reset();
    embeddings_.reset();
  }
  Meanings meanings;
  if (embeddings_) meanings = find_meanings(corpus.keys, *merge_.threshold, *embeddings_, monitor);
  context_->announce("Merging the outputs");
  WordGraph graph = build_graph(conditions, corpus, Likeness(corpus, meanings, merge_), monitor);
  if (embeddings_) graph.embedder = embeddings_->model();
  return graph;
}

}  // namespace otherwords

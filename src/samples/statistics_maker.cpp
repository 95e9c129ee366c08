#include "samples/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/utf8.h"
#include "engine/kernels/linear.h"
#include "request/word_embeddings.h"
#include "request/word_lists.h"
#include "samples/outline/sentences.h"
#include "samples/statistics/describe_outputs.h"
#include "samples/statistics/large_sets.h"
#include "study/inference.h"
#include "study/wording.h"
#include "text/pattern.h"
#include "text/units.h"
#include "text/word_list.h"

namespace otherwords {
namespace {

Matrix dot_products(const Matrix& left, const Matrix& right) {
  const auto width = static_cast<int>(left.columns);
  const auto packed = std::make_shared<PackedMatrix>(ElementType::float32, right.rows, width);
  for (int row = 0; std::cmp_less(row, right.rows); ++row) packed->set_row(row, right[row]);
  RowBuffer input_buffer;
  RowBuffer output_buffer;
  const Rows input = input_buffer.rows(static_cast<int>(left.rows), width);
  const Rows output = output_buffer.rows(input.count, packed->outputs());
  for (int row = 0; row < input.count; ++row) std::ranges::copy(left[row], input[row].begin());
  apply_linear({.weights = packed}, input, output);
  Matrix products{left.rows, right.rows};
  for (int row = 0; row < input.count; ++row) std::ranges::copy(output[row], products[row].begin());
  return products;
}

std::function<bool(std::string_view)> has_any_of(WordList list) {
  const auto kept = std::make_shared<const WordList>(std::move(list));
  return [kept, matcher = ListMatcher({kept.get(), 1})](std::string_view text) {
    return !matcher.find(text).empty();
  };
}

}  // namespace

AnalysisOptions analysis_of(const SamplesDocument& document) {
  const auto part_of = [](const AnalysisOptions& asked) { return asked; };
  return document.imported ? part_of(recorded_request<GraphRequest>(document.request))
                           : part_of(recorded_request<SampleRequest>(document.request));
}

std::vector<PhraseMeasure> phrase_measures(const AnalysisOptions& request) {
  std::vector<PhraseMeasure> measures;
  for (const std::string& text : request.phrase) {
    ListEntry entry;
    for (const std::string& form : split_forms(text)) entry.forms.emplace_back(without_edge_space(form));
    if (std::ranges::count(entry.forms, "") > 0)
      throw Error(ErrorCode::bad_request, "A phrase is empty; give it some words.", "phrase");
    measures.push_back({text, PhraseKind::phrase, has_any_of({.entries = {entry}})});
  }
  for (const std::string& text : request.pattern) {
    measures.push_back({text, PhraseKind::pattern,
                        [pattern = concerning("pattern", [&] { return Pattern(text); })](
                            std::string_view output) { return pattern.is_found_in(output); }});
  }
  for (const WordList& list : read_lists(request.list))
    measures.push_back({list.name, PhraseKind::list, has_any_of(list)});
  return measures;
}

StatisticsMaker::StatisticsMaker(const AnalysisOptions& request, bool has_study, RunContext& context)
    : request_(&request), context_(&context), measures_(phrase_measures(request)) {
  if (request.no_statistics && !measures_.empty() && !has_study) {
    throw Error(ErrorCode::bad_request,
                "A phrase, pattern or list is counted among the statistics; leave out no_statistics.",
                "no_statistics");
  }
}

void StatisticsMaker::add_to(SamplesDocument& document, std::uint64_t seed, PairTests pairs) const {
  if (request_->no_statistics) return;
  const WordGraph& graph = document.graph;
  std::vector<SampleCondition>& conditions = document.conditions;
  VectorBackend backend{.dot_products = dot_products};
  std::optional<WordEmbeddings> embeddings;
  if (graph.embedder) embeddings.emplace(request_->embedder, *context_);
  const std::optional<OutputSample> sample = sample_if_large(conditions, seed);
  const std::span<const SampleCondition> described = sample ? sample->conditions : conditions;
  std::optional<SentenceReader> reader;
  if (embeddings && are_long(described)) reader.emplace(described, requested_stop_words(*request_));
  if (embeddings) {
    backend.embed = [&](std::span<const std::string> texts) {
      return reader ? reader->mean_vectors_of(texts, *embeddings)
                    : matrix_of(embeddings->embed(texts, WordEmbeddings::Reading::best_effort));
    };
  }
  context_->announce("Counting phrases and comparing the outputs");
  std::vector<Diversity> diversities;
  Statistics statistics = describe_outputs(described, requested_stop_words(*request_), seed, pairs, backend,
                                           context_->monitor, diversities);
  if (sample) {
    sample->renumber(statistics);
    context_->warn(WarningCode::graph_sample, "",
                   fmt::format("The statistics are of a random sample of {}, drawn with seed {}. Your own "
                               "phrases, patterns and lists are counted in all.",
                               counted(sample->size(), "output"), seed));
  }
  if (backend.embed) statistics.embedder = graph.embedder;
  for (const std::size_t index : find_drifting(conditions, seed)) {
    context_->warn(
        WarningCode::drift, "file",
        fmt::format("The outputs of “{}” are not independent draws: neighbours in the file are more alike "
                    "than chance allows. Unless "
                    "the file was only sorted, the intervals and p-values do not hold.",
                    shortened(conditions[index].label, 60)));
  }
  for (const auto& [text, kind, holds] : measures_) {
    Phrase& phrase = statistics.phrases.emplace_back(Phrase{text, kind});
    for (const SampleCondition& condition : conditions) {
      std::vector<int> outputs;
      for (int i = 0; i < std::ssize(condition.outputs); ++i) {
        context_->monitor.throw_if_stopped();
        if (holds(condition.outputs[i].text)) outputs.push_back(i);
      }
      phrase.shares.push_back(share_of(std::move(outputs), static_cast<int>(condition.outputs.size())));
    }
  }
  for (std::size_t i = 0; i < conditions.size(); ++i) conditions[i].diversity = diversities[i];
  document.statistics = std::move(statistics);
}

}  // namespace otherwords

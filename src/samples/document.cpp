#include "samples/document.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "samples/analysis.h"
#include "samples/forks/find_forks.h"
#include "samples/study/outcomes.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

bool has(const Share& share, int output) { return std::ranges::binary_search(share.outputs, output); }

// From 1, as the pictures number them.
std::optional<int> mode_of(const std::optional<Statistics>& statistics, int condition, int output) {
  if (!statistics) return std::nullopt;
  const auto mode = std::ranges::find_if(
      statistics->modes, [&](const Mode& each) { return has(each.shares[condition], output); });
  if (mode == statistics->modes.end()) return std::nullopt;
  return 1 + (mode - statistics->modes.begin());
}

std::vector<const Phrase*> own_measures(const std::optional<Statistics>& statistics) {
  std::vector<const Phrase*> measures;
  if (!statistics) return measures;
  for (const Phrase& phrase : statistics->phrases) {
    if (phrase.kind >= PhraseKind::phrase) measures.push_back(&phrase);
  }
  return measures;
}

void check_place(int condition, int output, std::span<const SampleCondition> conditions) {
  require_index(condition, conditions.size());
  require_index(output, conditions[condition].outputs.size());
}

void check_graph(const WordGraph& graph, std::span<const SampleCondition> conditions) {
  if (graph.threshold && !graph.embedder) refuse_damaged("the graph has no embedder");
  for (int id = 0; const GraphNode& node : graph.nodes) {
    if (node.id != id++) refuse_damaged("the graph's nodes are out of order");
    require_size(node.counts.size(), conditions.size());
  }
  for (const GraphPath& path : graph.paths) {
    check_place(path.condition, path.output, conditions);
    for (int last = -1; const GraphStep& step : path.steps) {
      require_index(step.node, graph.nodes.size());
      if (step.node <= std::exchange(last, step.node)) refuse_damaged("a path runs backwards");
    }
  }
}

void check_shares(std::span<const Share> shares, std::span<const SampleCondition> conditions) {
  require_size(shares.size(), conditions.size());
  for (int i = 0; i < std::ssize(conditions); ++i) {
    for (const int output : shares[i].outputs) check_place(i, output, conditions);
  }
}

void check_spans(std::span<const OutputSpan> spans, std::span<const SampleCondition> conditions) {
  for (const OutputSpan& span : spans) {
    check_place(span.condition, span.output, conditions);
    require_index(span.end, conditions[span.condition].outputs[span.output].text.size() + 1);
    require_index(span.start, span.end + 1);
  }
}

void check_outline(const Outline& outline, std::span<const SampleCondition> conditions) {
  require_size(outline.sizes.size(), conditions.size());
  for (const Outline::OwnShare& each : outline.outputs) check_place(each.condition, each.output, conditions);
  for (const RecurringPassage& passage : outline.passages) {
    require_size(passage.counts.size(), conditions.size());
    require_index(passage.commoner_in.value_or(0), conditions.size());
    check_spans(passage.members, conditions);
  }
}

void check_statistics(const Statistics& statistics, std::span<const SampleCondition> conditions) {
  if (!std::ranges::all_of(conditions,
                           [](const SampleCondition& each) { return each.diversity.has_value(); }))
    refuse_damaged("diversity is missing");
  for (const Phrase& phrase : statistics.phrases) check_shares(phrase.shares, conditions);
  for (const HistogramBin& bin : statistics.histogram) check_shares(bin.shares, conditions);
  for (const Mode& mode : statistics.modes) {
    check_shares(mode.shares, conditions);
    check_place(mode.typical.condition, mode.typical.output, conditions);
    for (const auto& [condition, output] : mode.outliers) check_place(condition, output, conditions);
  }
  for (const Comparison& pair : statistics.comparisons) {
    require_index(pair.b, conditions.size());
    require_index(pair.a, pair.b);
    for (const DifferingPhrase& each : pair.phrases) require_index(each.phrase, statistics.phrases.size());
  }
}

// What an import knows of the model, where a run of ours has its own record.
void set_logged_settings(CsvTable& csv, const SampleCondition& condition) {
  for (const auto& [name, value] : condition.values) {
    if (condition.model.id.empty() && name == "model") csv.set(name, value);
    if (!condition.settings && name == "temperature" && cells::is_number(value) &&
        value.find(',') == std::string::npos)
      csv.set(name, std::strtod(value.c_str(), nullptr));
  }
}

std::vector<std::string_view> column_names(std::span<const SampleCondition> conditions) {
  std::vector<std::string_view> names{"condition", "label",       "prompt", "model",   "temperature",
                                      "index",     "text",        "tokens", "logprob", "sampler_logprob",
                                      "finish",    "source_line", "mode"};
  const auto add_if_any = [&](std::string_view name, auto has_it) {
    if (std::ranges::any_of(conditions, [&](const SampleCondition& each) {
          return std::ranges::any_of(each.outputs, has_it);
        }))
      names.push_back(name);
  };
  add_if_any("reasoning", [](const Output& output) { return !output.reasoning.empty(); });
  add_if_any("item", [](const Output& output) { return !output.item.empty(); });
  add_if_any("target", [](const Output& output) { return !output.target.empty(); });
  add_if_any("outcome", [](const Output& output) { return output.outcome.has_value(); });
  add_if_any("correct", [](const Output& output) { return output.correct.has_value(); });
  add_if_any("valid_json", [](const Output& output) { return output.valid_json.has_value(); });
  return names;
}

// Imported outputs have cells of their own where the request names columns, and otherwise their conditions
// may.
bool lead_with_output_cells(CsvTable& csv, std::span<const SampleCondition> conditions) {
  std::vector<std::string> names;
  for (const SampleCondition& condition : conditions) {
    for (const auto& [name, cell] :
         condition.outputs.empty() ? NamedTexts() : condition.outputs.front().values)
      if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  names.empty() ? lead_with_cells(csv, conditions) : csv.lead_with(names);
  return !names.empty();
}

// A large study has no statistics to say which outputs have its phrases.
std::vector<PhraseMeasure> uncounted_phrases(const SamplesDocument& document) {
  if (document.statistics || document.studies.empty()) return {};
  return phrase_measures(analysis_of(document));
}

// By condition and output.
auto own_shares_of(const std::optional<Outline>& outline) {
  std::map<std::pair<int, int>, std::optional<double>> shares;
  if (!outline) return shares;
  for (const auto& [condition, output, share] : outline->outputs) shares[{condition, output}] = share;
  return shares;
}

}  // namespace

NamedTexts SamplesDocument::cells_of(const Member& member) const {
  return cells_of_output(conditions[member.condition], conditions[member.condition].outputs[*member.output]);
}

void SamplesDocument::settle() {
  for (SampleCondition& condition : conditions) {
    for (Output& output : condition.outputs) output.is_judged = !studies.empty();
  }
  check_graph(graph, conditions);
  if (statistics) check_statistics(*statistics, conditions);
  if (outline) check_outline(*outline, conditions);
  for (const OutcomeGroup& group : outcomes) check_shares(group.shares, conditions);
  if (!forks) return;
  for (const Fork& fork : *forks) check_spans(fork.members, conditions);
}

std::vector<Unit> SamplesDocument::units() const {
  return with_study_units({{"output"},
                           {.name = "passage", .is_missing = !outline},
                           {.name = "sentence", .is_missing = !outline},
                           {.name = "fork", .is_blank = !forks || forks->empty()}});
}

std::vector<ModelReference*> SamplesDocument::helper_models() {
  std::vector<ModelReference*> models;
  if (graph.embedder) models.push_back(&*graph.embedder);
  if (statistics && statistics->embedder) models.push_back(&*statistics->embedder);
  if (outline && outline->embedder) models.push_back(&*outline->embedder);
  return models;
}

CsvTable SamplesDocument::table(std::string_view unit) const {
  if (is_outline_unit(unit)) return outline_table(conditions, *outline, unit);
  if (unit == "fork") return fork_table(forks.value_or(std::vector<Fork>()));
  std::vector<std::string_view> names = column_names(conditions);
  if (outline) names.emplace_back("own_share");
  auto own_shares = own_shares_of(outline);
  CsvTable csv(names, Output());
  const bool has_own_cells = lead_with_output_cells(csv, conditions);
  std::vector<std::pair<std::size_t, const Phrase*>> measures;
  for (const Phrase* measure : own_measures(statistics))
    measures.emplace_back(csv.append_column("has " + measure->text), measure);
  std::vector<std::pair<std::size_t, PhraseMeasure>> phrases;
  for (const PhraseMeasure& phrase : uncounted_phrases(*this))
    phrases.emplace_back(csv.append_column("has " + phrase.text), phrase);

  for (int index = 0; index < std::ssize(conditions); ++index) {
    const SampleCondition& condition = conditions[index];
    for (int i = 0; i < std::ssize(condition.outputs); ++i) {
      const Output& output = condition.outputs[i];
      set_logged_settings(csv, condition);
      begin_row(csv.set("prompt", output.prompt.value_or(condition.prompt)), index, condition)
          .set("index", i)
          .set("reasoning", output.reasoning);
      if (has_own_cells) csv.set_leading(output.values);
      for (const auto& [column, phrase] : phrases)
        csv.set_at(column, static_cast<int>(phrase.holds(output.text)));
      if (condition.settings) csv.set("temperature", condition.settings->sampler.temperature);
      if (output.tokens) csv.set("tokens", output.tokens->size());
      for (const auto& [column, measure] : measures)
        csv.set_at(column, static_cast<int>(has(measure->shares[index], i)));
      if (outline) csv.set("own_share", own_shares[{index, i}]);
      csv.set("mode", mode_of(statistics, index, i)).set_fields(output).end_row();
    }
  }
  return csv;
}

void SamplesDocument::trim(std::span<const std::string> /*kept_columns*/, const ShortenPaths& shorten) {
  if (!imported) return;
  std::erase_if(imported->columns, [&](const std::string& column) {
    return std::ranges::count(imported->text_columns, column) + std::ranges::count(imported->by, column) == 0;
  });
  for (ImportSummary::File& file : imported->files) file.columns.clear();
  std::erase_if(imported->groups, [](const ImportSummary::Group& group) { return !group.chosen; });
  for (ImportSummary::Group& group : imported->groups) shorten(group.label);
}

}  // namespace otherwords

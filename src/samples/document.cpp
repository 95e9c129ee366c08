#include "formats/samples_csv.h"

#include <algorithm>
#include <vector>

#include "record/csv.h"
#include "formats/samples_json.h"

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
    if (phrase.kind >= Phrase::Kind::phrase) measures.push_back(&phrase);
  }
  return measures;
}

}  // namespace

CsvWriter samples_csv(std::span<const SampleCondition> conditions,
                      const std::optional<Statistics>& statistics) {
  const std::vector<const Phrase*> measures = own_measures(statistics);
  CsvWriter csv;
  csv.texts({"condition", "label", "prompt", "model", "temperature", "index", "text", "tokens", "logprob",
             "sampler_logprob", "finish", "source_line", "mode"});
  const bool has_reasoning = std::ranges::any_of(conditions, [](const SampleCondition& condition) {
    return std::ranges::any_of(condition.outputs,
                               [](const Output& output) { return !output.reasoning.empty(); });
  });
  if (has_reasoning) csv.text("reasoning");
  for (const Phrase* measure : measures) csv.text("has " + measure->text);
  csv.end_row();
  for (int index = 0; index < std::ssize(conditions); ++index) {
    const SampleCondition& condition = conditions[index];
    for (int i = 0; i < std::ssize(condition.outputs); ++i) {
      const Output& output = condition.outputs[i];
      csv.number(index).texts(
          {condition.label, output.prompt.value_or(condition.prompt), condition.model.id});
      csv.number(condition.settings ? std::optional(condition.settings->sampler.temperature) : std::nullopt);
      csv.number(i)
          .text(output.text)
          .number(output.tokens ? std::optional(output.tokens->size()) : std::nullopt);
      csv.number(output.logprob).number(output.sampler_logprob);
      csv.text(output.finish ? finish_name(*output.finish) : "").number(output.source_line);
      csv.number(mode_of(statistics, index, i));
      if (has_reasoning) csv.text(output.reasoning);
      for (const Phrase* measure : measures) csv.number(has(measure->shares[index], i) ? 1 : 0);
      csv.end_row();
    }
  }
  return csv;
}

}  // namespace otherwords

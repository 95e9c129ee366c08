#include "formats/samples_csv.h"

#include "formats/csv_writer.h"
#include "formats/samples_json.h"

namespace otherwords {

CsvWriter samples_csv(std::span<const SampleCondition> conditions) {
  CsvWriter csv;
  csv.texts({"condition", "label", "prompt", "model", "temperature", "index", "text", "tokens", "logprob",
             "sampler_logprob", "finish", "source_line"});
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
      csv.end_row();
    }
  }
  return csv;
}

}  // namespace otherwords

#include "samples/graph_operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "samples/import/output_import.h"
#include "request/conditions.h"
#include "samples/graph_maker.h"
#include "request/limits.h"
#include "models/model_pool.h"
#include "samples/statistics_maker.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

std::vector<Field> import_fields() {
  std::vector<Field> fields{
      {.name = "file",
       .type = FieldType::file,
       .repeated = true,
       .positional = true,
       .from_file = true,
       .default_json = "[]",
       .help =
           "Outputs as text with one on each line, CSV, TSV, JSON, JSON Lines or a document of ours. Several "
           "files are compared."},
      {.name = "column",
       .default_json = R"("")",
       .help = "The column with the outputs, if that is not obvious, or a path into nested JSON such as "
               "choices.*.message.content."},
      {.name = "by",
       .repeated = true,
       .default_json = "[]",
       .help = "Make a condition for each value of this column. Unless you choose, it is the prompt's."},
      {.name = "only",
       .repeated = true,
       .default_json = "[]",
       .help = "Keep only the condition with this label."},
      {.name = "model",
       .letter = 'm',
       .default_json = R"("openai-community/gpt2")",
       .help = "When splitting by token, whose tokenizer splits the outputs that came without tokens."},
      {.name = "seed",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = limits::largest_seed,
       .help = "For the permutations, and for samples of very many outputs."}};
  std::ranges::copy(graph_fields(), std::back_inserter(fields));
  std::ranges::copy(statistics_fields(), std::back_inserter(fields));
  return fields;
}

ImportedOutputs read_files(const Request& request) {
  std::vector<ImportFile> files;
  std::size_t bytes = 0;
  for (const auto& [name, content] : request.files("file")) {
    files.push_back({name, content});
    bytes += content.size();
  }
  if (files.empty())
    throw Error(ErrorCode::bad_request, "There is no file; give one with a model's outputs.");
  if (bytes > limits::import_bytes) {
    throw Error(ErrorCode::too_large,
                fmt::format("The files are larger than the limit of {} MB; give a part of them.",
                            limits::import_bytes / 1'000'000));
  }
  return import_outputs(files, {.column = request.text("column"),
                                .by = request.texts("by"),
                                .only = request.texts("only"),
                                .most_outputs = limits::imported_outputs,
                                .most_conditions = limits::conditions});
}

// A copy for the graph alone: the document must not pass these off as the tokens that were drawn.
std::vector<SampleCondition> with_tokens(std::vector<SampleCondition> conditions, const std::string& model,
                                         RunContext& context) {
  std::shared_ptr<const Tokenizer> tokenizer;
  for (SampleCondition& condition : conditions) {
    for (Output& output : condition.outputs) {
      if (output.tokens) continue;
      if (!tokenizer) {
        tokenizer = context.models->plan(model, context.monitor)->tokenizer;
        context.warn(fmt::format(
            "Some outputs came without their tokens, so they are split as {} would read them.", model));
      }
      context.monitor.throw_if_stopped();
      const EncodedText encoded = tokenizer->encode_with_spans(output.text, TypedSpecials::as_text);
      const IndexedText text(output.text);
      output.logprob.reset();
      output.tokens.emplace();
      for (const auto& [begin, end] : encoded.byte_spans) {
        output.tokens->push_back({.end = text.offset_at(static_cast<std::ptrdiff_t>(end))});
      }
    }
  }
  return conditions;
}

Document run_graph(const Request& request, RunContext& context) {
  ImportedOutputs imported = read_files(request);
  for (const std::string& note : imported.notes) context.warn(note);
  GraphMaker maker(request, context);
  const StatisticsMaker statistician(request, context);
  const std::uint64_t seed = request.large_integer("seed");
  WordGraph graph = maker.split() == Split::token
                        ? maker.make(with_tokens(imported.conditions, request.text("model"), context), seed)
                        : maker.make(imported.conditions, seed);
  std::optional<Statistics> statistics = statistician.make(imported.conditions, graph, seed);
  return {.conditions = std::move(imported.conditions),
          .graph = std::move(graph),
          .imported = std::move(imported.summary),
          .statistics = std::move(statistics)};
}

}  // namespace

Operation graph_operation() {
  return {.name = "graph",
          .schema = "Graph",
          .summary = "Draw what the outputs in your files share, and where they part.",
          .fields = import_fields(),
          .run = run_graph};
}

}  // namespace otherwords

#include "samples/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/model_pool.h"
#include "record/schema.h"
#include "request/conditions.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "samples/analysis.h"
#include "samples/import/output_import.h"
#include "samples/study/study.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

bool asks_for_study(const GraphRequest& request) {
  return request.has_measures() || !request.outcome.empty() || request.design.names_columns() ||
         request.design.study == "on";
}

void name_kept_columns(GraphRequest& request) {
  const auto keep = [&](const char* field, const std::string& name) {
    if (!name.empty() && std::ranges::count(request.kept, name, &NamedTexts::value_type::second) == 0)
      request.kept.emplace_back(field, name);
  };
  if (asks_for_study(request)) request.item_column = request.design.item;
  keep("item", request.design.item);
  keep("outcome", request.outcome);
  for (const std::string& name : request.design.correlate) keep("correlate", name);
  for (const std::string& name : bracketed_names(request.expect)) keep("expect", name);
  for (const std::string& name : request.carry) keep("carry", name);
}

void add_studies(SamplesDocument& document, const GraphRequest& request, RunContext& context) {
  DesignChoices choices = static_cast<const DesignChoices&>(request.design);
  choices.by = request.by;
  std::size_t outputs = 0;
  for (const SampleCondition& each : document.conditions) outputs += each.outputs.size();
  OutputStudies(request, choices, request.outcome, document, outputs).add_to(document, context);
}

// Takes the files' contents, which a document does not record.
ImportedOutputs read_files(GraphRequest& request) {
  std::vector<ImportFile> files;
  std::size_t bytes = 0;
  for (auto& [name, content] : request.file) {
    bytes += content.size();
    files.push_back({name, std::exchange(content, {}), static_cast<const ImportOptions&>(request)});
  }
  if (files.empty())
    throw Error(ErrorCode::bad_request, "There is no file; give one with a model's outputs.");
  if (bytes > limits::import_bytes) {
    throw Error(ErrorCode::too_large,
                fmt::format("The files are larger than the limit of {} MB; give a part of them.",
                            limits::import_bytes / 1'000'000));
  }
  for (const JsonText& overrides : request.per_file) {
    PerFileOptions own;
    apply_overrides(own.fields(), overrides);
    if (own.file < 1 || std::cmp_greater(own.file, files.size()))
      throw Error(ErrorCode::bad_request,
                  fmt::format("per_file names no file; give it a \"file\" from 1 to {}.", files.size()),
                  "per_file");
    ImportOptions& options = files[own.file - 1].options;
    static_cast<ImportOptions&>(own) = options;
    apply_overrides(own.fields(), overrides);
    options = static_cast<const ImportOptions&>(own);
  }
  return import_outputs(std::move(files), request.only);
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
        context.warn(
            WarningCode::borrowed_tokenizer, "model",
            fmt::format("Some outputs came without their tokens, so they are split as {} would read them.",
                        model));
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

}  // namespace

void GraphRequest::prepare_replay(const Document& saved) {
  file = {{.content = record_json(saved)}};
  // A study's factors are among the columns that made the conditions.
  static_cast<ImportOptions&>(*this) = {.by = saved.studies.empty() ? std::vector<std::string>() : by};
  per_file.clear();
  only.clear();
}

std::unique_ptr<Document> GraphRequest::run(RunContext& context) {
  name_kept_columns(*this);
  ImportedOutputs imported = concerning("file", [&] { return read_files(*this); });
  for (const std::string& note : imported.notes) context.warn(WarningCode::table_reading, "file", note);
  auto document = std::make_unique<SamplesDocument>();
  document->conditions = std::move(imported.conditions);
  document->imported = std::move(imported.summary);
  if (design.wants_study(has_measures() || !outcome.empty(), has_verdicts(document->conditions),
                         document->conditions.size()))
    add_studies(*document, *this, context);
  if (document->conditions.size() > limits::conditions) return document;
  GraphMaker graph(*this, context);
  const StatisticsMaker statistics(*this, !document->studies.empty(), context);
  document->graph = graph.split() == Split::token
                        ? graph.make(with_tokens(document->conditions, model, context), seed)
                        : graph.make(document->conditions, seed);
  add_outline(*document, *this, seed, context);
  statistics.add_to(*document, seed);
  add_forks(*document, *this, seed, context);
  return document;
}

Operation graph_operation() {
  return {.name = "graph",
          .schema = "Graph",
          .summary = "Draw what the outputs in your files share, and where they part.",
          .kind = SamplesDocument::kind,
          .new_request = make<Request, GraphRequest>,
          .new_document = []() -> std::unique_ptr<Document> {
            auto document = std::make_unique<SamplesDocument>();
            document->imported.emplace();
            return document;
          },
          .events = {visit_blank<ActivityEvent>}};
}

}  // namespace otherwords

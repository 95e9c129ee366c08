// How to add to the program. Run `./run generate` after each of these.
//
// A result field: add the member to its record in the kind's document.h, and a line to `visit_fields` beside
// it. Use `field.optional`, so that old files stay as they were, or `field.column`, which also puts it in the
// CSV.
//
// An option: add the member with its default to the request in the kind's operation.h, and a line to
// `fields()`. That gives the flag, the check, the schema and the Python argument. Add a control in the view's
// form/ folder.
//
// A sampler's option: add a member and a row of `truncations` in core/sampler.h, which also sends it to
// servers. Apply it in engine/token_sampler.cpp and python/otherwords/served/distributions.py, and name it in
// the page's samples/request.ts and samples/form/SamplingOptions.svelte.
//
// A kind: make src/NAME/, with a `Document`, a `Request` and a function that gives its `Operation`, as
// answers/ does. Make web/src/NAME/, with index.ts and Viewer.svelte. Then name it here, in
// src/CMakeLists.txt, in web/src/parts/kinds.ts and in python/otherwords/__init__.py.
#include "ops/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "answers/operation.h"
#include "models/model_pool.h"
#include "samples/operation.h"
#include "score/operation.h"
#include "tree/operation.h"

namespace otherwords {

std::span<const Operation> operations() {
  static const std::vector<Operation> table{score_operation(),  proofread_operation(), tree_operation(),
                                            sample_operation(), graph_operation(),     answers_operation()};
  return table;
}

const Operation& operation_named(std::string_view name) {
  return *std::ranges::find(operations(), name, &Operation::name);
}

std::unique_ptr<Document> run_operation(Request& request, RunContext& context) {
  context.monitor.warn = [&context](const Warning& warning) {
    context.warn(warning.code, warning.field, warning.text);
  };
  const auto* prompted = dynamic_cast<const PromptOptions*>(&request);
  context.models->begin_run(prompted != nullptr ? prompted->runs_on : EngineChoice());
  std::unique_ptr<Document> document = request.run(context);
  document->complete = document->complete && !context.was_cut_short();
  document->request = request.recorded();
  document->warning_codes.emplace();
  for (const Warning& warning : context.warnings) {
    document->warnings.push_back(warning.text);
    document->warning_codes->emplace_back(name_of(warning.code));
  }
  return document;
}

std::unique_ptr<Document> read_document(std::string_view json) {
  const auto operation = std::ranges::find(operations(), document_kind(json), &Operation::kind);
  if (operation == operations().end()) refuse_damaged("its kind is unknown");
  std::unique_ptr<Document> document = operation->new_document();
  read_into(*document, json);
  return document;
}

std::unique_ptr<Request> request_of(const Operation& operation, const JsonText& recorded) {
  std::unique_ptr<Request> request = operation.new_request();
  read_recorded_fields(request->fields(), recorded);
  return request;
}

Fields any_view_fields(ViewOptions& view) {
  Field per{.name = "per", .help = "What CSV has a row for, as in the command that made the document."};
  Fields fields(1);
  for (const Operation& operation : operations()) {
    for (const Unit& unit : operation.new_document()->units()) {
      if (std::ranges::count(per.choices, unit.name) == 0) per.choices.push_back(unit.name);
    }
    std::ranges::copy_if(
        operation.new_request()->view_fields(view), std::back_inserter(fields), [&](const Field& field) {
          return field.name != per.name && std::ranges::count(fields, field.name, &Field::name) == 0;
        });
  }
  fields.front() = option(&view.per, per);
  return fields;
}

Error as_error(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) return *error;
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {ErrorCode::too_large, "The machine ran out of memory; free some, or ask for less."};
  }
  return {ErrorCode::failed,
          fmt::format("The run failed unexpectedly ({}); please report this.", exception.what())};
}

}  // namespace otherwords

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

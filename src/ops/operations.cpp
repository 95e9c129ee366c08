#include "ops/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <nlohmann/json.hpp>

#include "formats/document_json.h"
#include "answers/operation.h"
#include "request/earlier.h"
#include "samples/graph_operation.h"
#include "models/model_pool.h"
#include "samples/operation.h"
#include "score/operation.h"
#include "tree/operation.h"

namespace otherwords {

std::span<const Operation> operations() {
  static const std::vector<Operation> table{score_operation(), tree_operation(), sample_operation(),
                                            graph_operation(), answers_operation()};
  return table;
}

Document run_operation(const Operation& operation, const Request& given, RunContext& context) {
  const Request request = take_earlier(operation, given, context);
  context.monitor.warn = [&context](const std::string& text) { context.warn(text); };
  context.models->begin_run();
  Document document = operation.run(request, context);
  document.complete = document.complete && !context.failure && !context.monitor.stop.stop_requested();
  if (document.request_json.empty()) document.request_json = request.json_text();
  document.warnings = context.warnings;
  document.version = program_version();
  return document;
}

const Operation& operation_of(const Document& document) {
  std::string_view name =
      std::visit([]<typename Kind>(const std::vector<Kind>&) { return Kind::kind; }, document.conditions);
  if (name == SampleCondition::kind) name = document.imported ? "graph" : "sample";
  return *std::ranges::find(operations(), name, &Operation::name);
}

Request recorded_request(const Operation& operation, Json request) {
  if (request.contains("file")) {
    for (Json& file : request["file"]) {
      if (file.is_object()) file["content"] = "";
    }
  }

  return {operation.fields, request};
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

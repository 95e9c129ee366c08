#pragma once

#include <exception>
#include <span>
#include <string_view>
#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

// A command and a route in one: `otherwords NAME` and `POST /api/NAME`.
struct Operation {
  std::string_view name;
  std::string_view schema;  // Its schemas are this followed by Request, Document and Event.
  std::string_view summary;
  std::vector<Field> fields;
  // Leaves out the warnings, and the request unless it made a choice that must be recorded there.
  Document (*run)(const Request&, RunContext&) = nullptr;
};

[[nodiscard]] std::span<const Operation> operations();

[[nodiscard]] Document run_operation(const Operation& operation, const Request& given, RunContext& context);

[[nodiscard]] const Operation& operation_of(const Document& document);

// A document's request, checked. Its files are there by name, and are empty.
[[nodiscard]] Request recorded_request(const Operation& operation, Json request);

// Any exception as the Error to show.
[[nodiscard]] Error as_error(const std::exception& exception);

}  // namespace otherwords

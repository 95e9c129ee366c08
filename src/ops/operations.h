#pragma once

#include <exception>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "request/request.h"

// The table of operations, from which the commands, the routes, the schemas and the Python functions come.
namespace otherwords {

[[nodiscard]] std::span<const Operation> operations();
// The name must be one of theirs.
[[nodiscard]] const Operation& operation_named(std::string_view name);

// The request then has the choices that the run made, such as a seed.
[[nodiscard]] std::unique_ptr<Document> run_operation(Request& request, RunContext& context);

// From checked JSON of any kind.
[[nodiscard]] std::unique_ptr<Document> read_document(std::string_view json);

// A document's request, checked. Its files are there by name, and are empty.
[[nodiscard]] std::unique_ptr<Request> request_of(const Operation& operation, const JsonText& recorded);

// The options for showing any kind of document. `per` is the first.
[[nodiscard]] Fields any_view_fields(ViewOptions& view);

// Any exception as the Error to show.
[[nodiscard]] Error as_error(const std::exception& exception);

}  // namespace otherwords

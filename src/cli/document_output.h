#pragma once

#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "request/request.h"
#include "request/run_context.h"

// Where a command's document goes: the terminal, a file or the history.
namespace otherwords {

[[nodiscard]] std::vector<Field> output_fields();

// After the inputs are read and before the run, so that none is wasted.
void check_output(const Request& settings);

// Whether the settings send the document anywhere but to the terminal's picture.
[[nodiscard]] bool has_destination(const Request& settings);

void save_in_history(const Document& document);

// `settings` has the output fields, and those of the document's presenter.
void write_document(const Document& document, const Request& settings, RunContext& context);

}  // namespace otherwords

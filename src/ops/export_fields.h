#pragma once

#include <span>

#include "request/field.h"

// The requests of the routes that read and write documents.
namespace otherwords {

[[nodiscard]] std::span<const Field> export_fields();
[[nodiscard]] std::span<const Field> read_fields();
[[nodiscard]] std::span<const Field> command_fields();

[[nodiscard]] Field excel_field();
[[nodiscard]] Field keep_column_field();

// What a table may have a row for, in any kind of document.
[[nodiscard]] Field any_per_field();

}  // namespace otherwords

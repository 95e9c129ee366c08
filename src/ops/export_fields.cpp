#include "ops/export_fields.h"

#include <algorithm>

#include "ops/operations.h"

namespace otherwords {

Field any_per_field() {
  return {.name = "per",
          .type = FieldType::choice,
          .default_json = R"("")",
          .choices = {"node", "match", "rank", "text", "word", "token", "region", "output", "answer", "form"},
          .help = "What CSV has a row for, as in the command that made the document."};
}

Field excel_field() {
  return {.name = "excel",
          .type = FieldType::flag,
          .default_json = "false",
          .help = "Begin a CSV file with a byte order mark, without which Excel garbles accents."};
}

Field keep_column_field() {
  return {.name = "keep_column",
          .repeated = true,
          .default_json = "[]",
          .help =
              "Put this column of your table into an HTML file, which otherwise has only those that the run "
              "used."};
}

std::span<const Field> export_fields() {
  static const std::vector<Field> fields{
      {.name = "document", .type = FieldType::object, .default_json = "{}", .help = "Any document."},
      {.name = "format",
       .type = FieldType::choice,
       .default_json = R"("json")",
       .choices = {"json", "csv", "html", "rows", "shareable"},
       .help = "Of the reply. rows is the CSV's table as JSON lists, with no apostrophe before a formula. "
               "shareable is the document as HTML holds it."},
      [] {
        Field per = any_per_field();
        per.choices.emplace_back("");
        return per;
      }(),
      {.name = "view",
       .type = FieldType::object,
       .default_json = "{}",
       .help = "For HTML, how the page shows it at first."},
      excel_field(),
      keep_column_field()};
  return fields;
}

std::span<const Field> read_fields() {
  static const std::vector<Field> fields{{.name = "file",
                                          .type = FieldType::file,
                                          .default_json = R"({"name": "", "content": ""})",
                                          .help = "A document, or an HTML file that holds one."}};
  return fields;
}

std::span<const Field> command_fields() {
  static const std::vector<Field> fields = [] {
    std::vector<std::string_view> names(operations().size());
    std::ranges::transform(operations(), names.begin(), &Operation::name);
    return std::vector<Field>{{.name = "operation",
                               .type = FieldType::choice,
                               .default_json = R"("tree")",
                               .choices = names,
                               .help = "The command's name."},
                              {.name = "request",
                               .type = FieldType::object,
                               .default_json = "{}",
                               .help = "As a document has it."}};
  }();
  return fields;
}

}  // namespace otherwords

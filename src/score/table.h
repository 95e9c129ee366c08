#pragma once

#include <string>
#include <vector>

#include "request/field.h"
#include "request/run_context.h"
#include "score/document.h"
#include "score/operation.h"

// Tables of texts to score.
namespace otherwords {

// A condition for each row of the request's table, with its text, context, cells and region, and no model
// yet.
[[nodiscard]] std::vector<ScoreCondition> read_table_rows(const ScoreRequest& request, RunContext& context);

struct TableRequest {
  std::string table;

  Fields fields() {
    return {option(
        &table,
        {.name = "table", .from_file = true, .help = "The content of a CSV, TSV or JSON Lines file."})};
  }
};

struct TableOutline {
  std::vector<std::string> columns;
  std::size_t row_count = 0;
  std::vector<std::vector<std::string>> first_rows;
  std::string column;
  std::string context_column;
  std::string region_column;
  std::vector<std::string> warnings;

  void visit_fields(FieldVisitor& field) {
    field.record("TableOutline");
    field("columns", columns);
    field("row_count", row_count);
    field("first_rows", first_rows, "Up to 50, with long cells cut short.");
    field("column", column, "The likely column of texts. Like the next two, it is empty if there is none.");
    field("context_column", context_column);
    field("region_column", region_column);
    field("warnings", warnings);
  }
};

// Enough of the request's table to choose its columns without a model.
[[nodiscard]] TableOutline outline_table(const TableRequest& request);

}  // namespace otherwords

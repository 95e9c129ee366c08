#pragma once

#include <string>
#include <vector>

#include "request/field.h"
#include "request/run_context.h"
#include "score/document.h"
#include "score/operation.h"
#include "tables/table.h"

// Tables of texts to score.
namespace otherwords {

// What a table's columns hold.
struct StimulusColumns {
  std::vector<std::size_t> texts;
  std::optional<std::size_t> context;
  std::optional<std::size_t> region;
  bool has_own_context = false;  // The request makes one of each row's cells.
  bool is_joined = false;
  std::vector<std::size_t> join_by;  // None if all rows are one text.
};

[[nodiscard]] Table read_stimuli(const TableOptions& options);

// Those that the options name, and of the rest what is plain to see. A request's own context rules out a
// column.
[[nodiscard]] StimulusColumns find_stimulus_columns(const Table& table, const TableOptions& options,
                                                    bool has_context = false);

// Asks where the rows may be parts of longer texts, the texts may have marks, or a column may complete them.
void ask_about_stimuli(const Table& table, const StimulusColumns& columns, const TableOptions& options);

// The indices of each text's rows, in order of first appearance.
[[nodiscard]] std::vector<std::vector<std::size_t>> rows_of_texts(const Table& table,
                                                                  std::span<const std::size_t> join_by);

// A warning, if a column of positions starts again within one of these texts.
[[nodiscard]] std::optional<std::string> doubt_about_joining(
    const Table& table, const std::vector<std::vector<std::size_t>>& texts);

// A condition for each text of the request's table, with its context, cells and regions, and no model yet.
// The request then has what was found out about its columns.
[[nodiscard]] std::vector<ScoreCondition> read_table_rows(ScoreRequest& request, RunContext& context);

struct TableRequest : TableOptions {
  Fields fields() { return table_fields(); }
};

struct TableOutline {
  std::vector<std::string> columns;
  std::size_t row_count = 0;
  std::vector<std::vector<std::string>> first_rows;
  std::string column;
  std::string context_column;
  std::string region_column;
  std::vector<std::string> warnings;
  std::vector<std::string> text_columns;
  std::optional<Problem> question;

  void visit_fields(FieldVisitor& field) {
    field.record("TableOutline");
    field("columns", columns);
    field("row_count", row_count);
    field("first_rows", first_rows, "Up to 50, with long cells cut short.");
    field("column", column, "The likely column of texts. Like the next two, it is empty if there is none.");
    field("context_column", context_column);
    field("region_column", region_column);
    field("warnings", warnings);
    field("text_columns", text_columns, "All that would be scored, of which `column` is the first.");
    field("question", question, "What a run with these options would ask first.");
  }
};

// Enough of the request's table to choose its columns without a model.
[[nodiscard]] TableOutline outline_table(const TableRequest& request);

}  // namespace otherwords

#include "request/study_options.h"

#include <fmt/format.h>

#include "request/limits.h"
#include "request/placeholders.h"
#include "study/wording.h"

namespace otherwords {

bool StudyOptions::wants_study(bool is_asked, bool is_apt, std::size_t drawn_conditions) const {
  const bool is_needed = is_asked || names_columns();
  if (study != "off") return study == "on" || is_needed || is_apt || drawn_conditions > limits::conditions;
  if (is_needed)
    throw Error(ErrorCode::bad_request,
                "Study is off, but another option needs one; leave out one of the two.", "study");
  check_condition_count(drawn_conditions, limits::conditions);
  return false;
}

void begin_study_row(StudyRows& rows, const Condition& condition, std::string_view text) {
  // The values from its row come first.
  const bool has_row = condition.row_line && !condition.values.empty();
  rows.begin_row(text,
                 has_row ? level_label(condition.values.front().first, condition.values.front().second) : "");
  for (const auto& [name, value] : condition.row) rows.set(name, value);
  for (const auto& [name, value] : values_beside_row(condition))
    rows.set(name, value, ColumnKind::placeholder);
  for (const auto& [name, value] : condition.levels) rows.set(name, value, ColumnKind::setting);
  // These can be named even where they do not differ.
  if (!condition.model.id.empty()) rows.set("model", condition.model.id, ColumnKind::setting);
  if (condition.chat) {
    rows.set("system", "", ColumnKind::setting);
    rows.set("messages", "", ColumnKind::setting);
  }
  if (!condition.pattern.empty()) rows.set("prompt", condition.pattern, ColumnKind::setting);
  if (condition.row_line) rows.set("row", fmt::to_string(*condition.row_line), ColumnKind::item);
}

void add_study(Summary summary, Document& document, RunContext& context) {
  for (const std::string& warning : summary.warnings) context.warn(WarningCode::study, "item", warning);
  document.studies.push_back(std::move(summary.study));
}

}  // namespace otherwords

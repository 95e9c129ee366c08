#pragma once

#include <optional>
#include <span>
#include <string>

#include "request/document.h"
#include "request/field.h"
#include "request/run_context.h"
#include "study/summary.h"

// What the kinds share of making a study.
namespace otherwords {

struct StudyOptions : DesignChoices {
  std::string study = "auto";

  Fields study_fields() {
    return {
        option(&study,
               {.name = "study",
                .is_analysis = true,
                .choices = {"auto", "on", "off"},
                .help = "Whether to summarize the results over items, as means and effects. auto does so "
                        "if an option asks for it, or there are too many conditions to draw."}),
        option(&item,
               {.name = "item",
                .is_analysis = true,
                .help = "The column that names a study's items, by which differences are paired. Unless "
                        "you choose, one with a name such as item, or else each row."}),
        option(&by,
               {.name = "by",
                .is_analysis = true,
                .help = "A column that is a factor of the study. The model, system, messages, prompt and "
                        "each placeholder count as columns, and are factors wherever they differ."}),
        option(&pool, {.name = "pool",
                       .is_analysis = true,
                       .help = "Average within each item over this factor, such as prompt for paraphrases."}),
        option(&correlate, {.name = "correlate",
                            .is_analysis = true,
                            .help = "Correlate the study's measure with this numeric column."})};
  }

  [[nodiscard]] bool names_columns() const { return !item.empty() || !pool.empty() || !correlate.empty(); }

  // `is_asked` says whether one of the kind's own options needs a study, and `is_apt` whether one suits the
  // run.
  [[nodiscard]] bool wants_study(bool is_asked, bool is_apt, std::size_t drawn_conditions) const;

  // So that `--per cell` is not refused after the run.
  void prepare_study(const ViewOptions& view) {
    if (study == "auto" && is_study_unit(view.per)) study = "on";
  }
};

// Begins a row with a condition's cells, placeholders and settings. The rows of its table of values are the
// items.
void begin_study_row(StudyRows& rows, const Condition& condition, std::string_view text);

// Adds the study to the document, and warns of what it lacks.
void add_study(Summary summary, Document& document, RunContext& context);

}  // namespace otherwords

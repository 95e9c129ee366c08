#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "study/design.h"

// From a design and a measure to a study. A kind describes its rows, checks the design, runs, and observes:
//
//   StudyRows rows;
//   for (const Text& text : texts) {
//     rows.begin_row(text.words);
//     rows.set("item", text.item);
//     rows.set("model", text.model, ColumnKind::setting);
//   }
//   const Design design = make_design(std::move(rows), choices);
//   ...
//   observations.push_back({.row = i, .value = texts[i].surprisal, .members = {{i}}});
//   const Summary summary = summarize(design, {.name = "surprisal", ...}, "text", observations);
namespace otherwords {

// One text's, pair's or output's measure. A row may have several, or none.
struct Observation {
  std::size_t row = 0;
  std::optional<double> value;  // Null if it could not be measured.
  std::vector<Member> members;
  std::optional<double> margin_bits;
  bool lacks_outcome = false;
  std::string words;  // Of a region.
};

struct Summary {
  Study study;
  std::vector<std::string> warnings;  // Those of its notes that say what is missing.
};

// `observed` is what an observation is of, such as "output".
[[nodiscard]] Summary summarize(const Design& design, StudyMeasure measure, std::string_view observed,
                                std::span<const Observation> observations);

}  // namespace otherwords

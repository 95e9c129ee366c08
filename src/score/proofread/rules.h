#pragma once

#include <string>

#include "score/document.h"
#include "score/proofread/edits.h"

namespace otherwords {

// A row of rules.json, which `./run bench --fit-margins` fits.
struct RuleSettings {
  double margin_bits = 0;
  double masked_weight = 0;  // The masked model's part in the gain.

  void visit_fields(FieldVisitor& field) {
    field("margin_bits", margin_bits);
    field("masked_weight", masked_weight);
  }
};

[[nodiscard]] const RuleSettings& settings_of(EditRule rule);

// The gain that the edit needs.
[[nodiscard]] double margin_of(const Edit& edit);

[[nodiscard]] CorrectionKind kind_of(const Edit& edit, std::string_view replaced);

}  // namespace otherwords

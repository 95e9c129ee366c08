#include "score/proofread/rules.h"

#include <algorithm>

#include "core/embedded_file.h"
#include "record/json.h"
#include "text/letter_case.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_rules();

const RuleSettings& settings_of(EditRule rule) {
  static const std::vector<RuleSettings> all = [] {
    std::vector<RuleSettings> read;
    const std::vector<JsonMember> rows = members_of(embedded_rules().front().content);
    for (const std::string_view name : names_of(EditRule()))
      read.push_back(read_record<RuleSettings>(find_member(rows, name)));
    return read;
  }();
  return all[static_cast<std::size_t>(rule)];
}

double margin_of(const Edit& edit) {
  constexpr double bits_per_slip = 9;
  return settings_of(edit.rule).margin_bits + (bits_per_slip * edit.slips);
}

CorrectionKind kind_of(const Edit& edit, std::string_view replaced) {
  using enum EditRule;
  using Kind = CorrectionKind;
  switch (edit.rule) {
    case misspelling:
    case misspelled_opening:
      break;
    case near_word:
    case confusable:
    case word_choice:
      return Kind::confusable;
    case agreement:
    case number:
    case verb_form:
    case word_form:
      return Kind::inflection;
    case article:
    case a_or_an:
    case missing_article:
    case extra_article:
      return Kind::article;
    case preposition:
    case missing_preposition:
    case extra_preposition:
      return Kind::preposition;
    case missing_word:
      return Kind::missing_word;
    case extra_word:
      return Kind::extra_word;
    case doubled_word:
      return Kind::doubled_word;
    case missing_comma:
    case opening_comma:
    case extra_comma:
      return Kind::comma;
    case apostrophe:
    case possessive:
      return Kind::apostrophe;
    case opening_capital:
    case capital:
      return Kind::capital;
    case split:
      return Kind::split;
    case join:
      return Kind::join;
  }
  if (in_lower_case(edit.replacement) == in_lower_case(replaced)) return Kind::capital;
  if (edit.replacement.find(' ') != std::string::npos) return Kind::split;
  const bool has_apostrophe =
      edit.replacement.find('\'') != std::string::npos || edit.replacement.find("’") != std::string::npos;
  const auto letters = [](std::string_view word) {
    return std::ranges::count_if(word, [](unsigned char c) { return std::isalpha(c) != 0; });
  };
  return has_apostrophe && letters(edit.replacement) == letters(replaced) ? Kind::apostrophe : Kind::spelling;
}

}  // namespace otherwords

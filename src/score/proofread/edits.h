#pragma once

#include <string>
#include <vector>

#include "core/record.h"
#include "score/proofread/dictionary.h"
#include "score/proofread/passages.h"

// The corrections that a word or the gap after it might need. The models decide whether it does.
namespace otherwords {

// Why an edit is tried. Each has a row in rules.json, with the kind that users see and its margin.
NAMED_ENUM(EditRule, misspelling, misspelled_opening, near_word, confusable, word_choice, agreement, number,
           verb_form, word_form, article, a_or_an, missing_article, extra_article, preposition,
           missing_preposition, extra_preposition, missing_word, extra_word, doubled_word, missing_comma,
           opening_comma, extra_comma, apostrophe, possessive, opening_capital, capital, split, join)

struct Edit {
  ByteRange range;  // In its passage. It is empty for an insertion.
  std::string replacement;
  EditRule rule = EditRule::misspelling;
  double slips = 0;  // How far a misspelled word is from it. A long word's count for less.
};

// Whether the chunk has a word that may be changed: not a name, code, an address or one of the user's own.
[[nodiscard]] bool is_open_to_edits(const ProofPassage& passage, std::size_t chunk,
                                    const Dictionary& dictionary);

// For the parts of the chunk's word that the dictionary lacks, and for a capital that it needs.
[[nodiscard]] std::vector<Edit> spelling_edits(const ProofPassage& passage, std::size_t chunk,
                                               const Dictionary& dictionary);

// For a word that the dictionary has, and for the gap after any word.
[[nodiscard]] std::vector<Edit> grammar_edits(const ProofPassage& passage, std::size_t chunk,
                                              const Dictionary& dictionary);

// Whether so many of its words come twice that it is a chant, a stammer or the like, and no slip of the pen.
[[nodiscard]] bool repeats_on_purpose(const ProofPassage& passage);

// Whether enough of its words are the dictionary's for it to be in that language.
[[nodiscard]] bool is_in_known_language(const ProofPassage& passage, const Dictionary& dictionary);

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// Closed classes of English words, as matching keys. A language model wrote these lists for this project.
namespace otherwords::english {

using WordSet = std::set<std::string, std::less<>>;

enum class Gender : std::uint8_t { none, feminine, masculine };

[[nodiscard]] const WordSet& stop_words();
[[nodiscard]] bool is_negation(std::string_view word);
[[nodiscard]] Gender gender_of(std::string_view word);
// What fiction fills its pauses with: speech tags, gestures, and the body's signs of feeling.
[[nodiscard]] bool is_stage_business(std::string_view word);
[[nodiscard]] bool is_number_word(std::string_view word);

// The word itself, and what it could be an inflection or an adverb of. Most of these are no words.
[[nodiscard]] std::vector<std::string> possible_bases(std::string_view word);
// Whether one is the other with a negative affix, as `unfair` and `fair`, or `careless` and `careful`.
[[nodiscard]] bool are_opposites_by_affix(std::string_view a, std::string_view b);

}  // namespace otherwords::english

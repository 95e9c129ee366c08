#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

enum class FieldType : std::uint8_t {
  text,
  integer,
  number,
  flag,
  choice,
  placeholders,  // Names with their values.
  token_ids,
  file,       // A name and a content.
  word_list,  // A built-in list's name, or a file.
  overrides,  // An object with some of the `members`.
  object,     // Any object, which is checked elsewhere or not at all.
};

// One input of an operation. Its flag, its JSON key, its schema and its documentation all come from here.
struct Field {
  std::string_view name;  // In snake_case; the flag has hyphens.
  char letter = 0;        // The short flag, if any.
  FieldType type = FieldType::text;
  bool repeated = false;  // A list, for which a request may give a single value.
  bool positional = false;
  bool from_file = false;  // On the command line, the value names a file that holds it.
  bool recorded = true;    // In the document's request. Otherwise it says only how the result is reached.
  std::string_view default_json;  // "null" where the operation chooses.
  double minimum = 0;
  double maximum = 0;
  std::vector<std::string_view> choices;  // For a number, the words that may stand in its place.
  std::vector<Field> (*members)() = nullptr;
  std::string_view help;
};

// Such as "--length-penalty".
[[nodiscard]] std::string flag_name(const Field& field);

// What one value may be, such as "a whole number from 1 to 64".
[[nodiscard]] std::string describe_values(const Field& field);

}  // namespace otherwords

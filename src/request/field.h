#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/record.h"
#include "core/tokenizer.h"
#include "record/json.h"

// A request is a struct whose members have their defaults, and which lists them once as fields. A field's
// flag, JSON key, check, schema, Python argument and documentation all come from that list.
//
//   struct SearchOptions {
//     int beams = 3;
//
//     Fields fields() {
//       return {option(&beams, {.name = "beams", .minimum = 1, .maximum = 64, .help = "How many."})};
//     }
//   };
//
//   SearchOptions options;
//   read_fields(options.fields(), {{"beams", 5}});
//
// Fields point into their struct, so they must not outlive it.
namespace otherwords {

struct Placeholder {
  std::string name;
  std::vector<std::string> values;
};

struct GivenFile {
  std::string name;  // Empty for standard input or pasted text.
  std::string content;
};

// A built-in list's name, or a list of the user's own.
struct GivenList {
  std::string name;
  std::optional<std::string> content;
};

enum class FieldType : std::uint8_t {
  text,
  integer,
  number,
  flag,
  choice,
  placeholders,
  token_ids,
  conversation,
  file,
  word_list,
  overrides,  // An object with some of the `members`.
  object,     // Any object, which is checked elsewhere or not at all.
};

// The member of a request's struct that holds a field. Only an optional may be null.
using FieldMember =
    std::variant<bool*, int*, std::int64_t*, double*, std::string*, std::optional<bool>*, std::optional<int>*,
                 std::optional<std::int64_t>*, std::optional<double>*, std::optional<std::string>*,
                 std::vector<int>*, std::vector<double>*, std::vector<std::string>*,
                 std::vector<std::vector<int>>*, std::vector<Placeholder>*, GivenFile*,
                 std::vector<GivenFile>*, std::vector<GivenList>*, JsonText*, std::optional<JsonText>*,
                 std::vector<JsonText>*, std::vector<Conversation>*>;

struct Field;
using Fields = std::vector<Field>;

struct Field {
  std::string_view name;             // In snake_case; the flag has hyphens.
  char letter = 0;                   // The short flag, if any.
  FieldType type = FieldType::text;  // It follows from the member, but for token ids.
  bool positional = false;
  bool from_file = false;    // On the command line, the value names a file that holds it.
  bool recorded = true;      // In the document's request. Otherwise it says only how the result is reached.
  bool is_analysis = false;  // It changes nothing that the model computes, so an earlier run still serves.
  double minimum = 0;
  double maximum = 0;
  bool zero_is_auto = false;  // For a number: 0 stands for the usual value, and is written without a point.
  bool one_is_plain = false;  // For a list: one is written by itself, and none as an empty one.
  bool takes_number = false;  // For a text: a number is read as its digits.
  std::vector<std::string_view> choices;  // For an optional number, the word that stands for none.
  const Fields& (*members)() = nullptr;
  std::string_view help;
  FieldMember member;
  bool repeated = false;  // A list, for which a request may give a single value.
};

template <typename Enum>
[[nodiscard]] std::vector<std::string_view> choices_of() {
  return {names_of(Enum()).begin(), names_of(Enum()).end()};
}

// The field, bound to its member.
[[nodiscard]] Field option(FieldMember member, Field field);

[[nodiscard]] inline Field header_field(std::string& header) {
  return option(&header,
                {.name = "header",
                 .choices = {"auto", "yes", "no"},
                 .help = "Whether a table's first line names its columns. auto asks where it cannot tell."});
}

[[nodiscard]] Fields operator+(Fields first, const Fields& second);

// The one that is bound to this member, so that a request can adapt a field that it shares.
[[nodiscard]] Field& field_of(Fields& fields, FieldMember member);

// Bound to a request that keeps its defaults, for help and schemas. They must not be read into.
template <typename Options>
[[nodiscard]] const Fields& default_fields() {
  static Options defaults;
  static const Fields fields = defaults.fields();
  return fields;
}

// Each sets the members that are given, and throws a bad request that names the field. Of text, an object's
// is kept as text, since it may be a whole document.
void read_fields(const Fields& fields, const Json& given);
void read_fields_in_text(const Fields& fields, std::string_view json);

// From a document's request, whose files are there by name and so are read as empty.
void read_recorded_fields(const Fields& fields, const JsonText& request);

// As a document records them.
[[nodiscard]] JsonText recorded_fields(const Fields& fields);
[[nodiscard]] Json value_json(const Field& field);

template <typename Options>
[[nodiscard]] Options recorded_request(const JsonText& request) {
  Options options;
  read_recorded_fields(options.fields(), request);
  return options;
}

// Sets the members that one value of an `overrides` field has.
void apply_overrides(const Fields& fields, const JsonText& overrides);

// Gives each value that `overrides` has the one that its member now has.
void update_overrides(const Fields& fields, JsonText& overrides);

// Of a text, or of the file that holds it.
[[nodiscard]] std::size_t most_bytes_of(const Field& field);

// Such as "--length-penalty".
[[nodiscard]] std::string flag_name(const Field& field);

// The JSON Schema of a request with these fields.
[[nodiscard]] Json request_schema(const Fields& fields);

}  // namespace otherwords

#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/record.h"

namespace otherwords {

// For small values and for users' own JSON. It takes ten times the memory of its text, so no record goes
// through it. It keeps keys in the order written, which for placeholders is the order of the conditions.
using Json = nlohmann::ordered_json;

// Refuses what is not JSON within the limits. `subject` starts an error's sentence, as in "The request".
void check_json(std::string_view text, std::string_view subject);

[[nodiscard]] Json parse_json(std::string_view text, std::string_view subject);

// One line. Bytes that are not UTF-8, as a path in a message may have, become U+FFFD.
[[nodiscard]] std::string write_json(const Json& value);

struct JsonMember {
  std::string_view key;  // Without its quotation marks, and with any escapes.
  std::string_view value;
};

// The members of an object that `check_json` has passed. Any other value has none.
[[nodiscard]] std::vector<JsonMember> members_of(std::string_view json);

// Empty if there is none, or it is null.
[[nodiscard]] std::string_view find_member(std::span<const JsonMember> members, std::string_view key);

// Has a visitor go through one value.
using Visit = std::function<void(FieldVisitor&)>;

[[nodiscard]] std::string visit_into_json(const Visit& visit);
// Gets a text in pieces, so that the whole is never in memory.
using TextSink = std::function<void(std::string_view)>;
void visit_into_json(const Visit& visit, const TextSink& sink);
void visit_from_json(std::string_view json, const Visit& visit);

template <typename Record>
[[nodiscard]] std::string record_json(const Record& record) {
  return visit_into_json([&](FieldVisitor& visitor) { visitor.visit(const_cast<Record&>(record)); });
}

template <typename Record>
void write_record_json(const Record& record, const TextSink& sink) {
  visit_into_json([&](FieldVisitor& visitor) { visitor.visit(const_cast<Record&>(record)); }, sink);
}

// From JSON that `check_json` has passed, or that we wrote. Refuses a missing field and a wrong type.
template <typename Record>
[[nodiscard]] Record read_record(std::string_view json) {
  Record record;
  visit_from_json(json, [&](FieldVisitor& visitor) { visitor.visit(record); });
  return record;
}

}  // namespace otherwords

#include "request/field.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/token.h"
#include "request/conversation.h"
#include "request/limits.h"

namespace otherwords {
namespace {

// Such as "a whole number from 1 to 64".
std::string describe_values(const Field& field) {
  switch (field.type) {
    case FieldType::integer:
      return fmt::format("a whole number from {} to {}", field.minimum, field.maximum);
    case FieldType::number:
      return fmt::format("a number from {} to {}{}{}", field.minimum, field.maximum,
                         field.choices.empty() ? "" : ", or ", fmt::join(field.choices, ", "));
    case FieldType::file:
      return "an object with a name and a content";
    case FieldType::word_list:
      return "a built-in list's name, or an object with a name and a content";
    case FieldType::overrides:
      return "a JSON object of options";
    case FieldType::object:
      return "a JSON object";
    case FieldType::flag:
      return "true or false";
    case FieldType::choice:
      return fmt::format("one of {}", fmt::join(field.choices, ", "));
    case FieldType::placeholders:
      return "names, each with a list of texts";
    case FieldType::token_ids:
      return "a list of token ids";
    case FieldType::conversation:
      return "a list of messages, each with a role and a content";
    case FieldType::text:
      break;
  }
  return "text";
}

[[noreturn]] void reject(const Field& field, const Json& value) {
  constexpr std::size_t longest_quoted = 40;
  const std::string given = write_json(value);
  const bool past_limit = field.type == FieldType::integer && value.is_number() && value > field.maximum;
  throw Error(past_limit ? ErrorCode::too_large : ErrorCode::bad_request,
              fmt::format("{} is not a valid value for {}; give {}.",
                          given.size() > longest_quoted ? "That" : given, field.name, describe_values(field)),
              field.name);
}

Json checked_text(const Field& field, const Json& value) {
  if (field.takes_number && value.is_number()) return write_json(value);
  if (!value.is_string()) reject(field, value);
  const auto& text = value.get_ref<const std::string&>();
  if (text.size() > most_bytes_of(field)) {
    throw Error(ErrorCode::too_large,
                fmt::format("The {} is longer than the limit of {} MB; shorten it.", field.name,
                            most_bytes_of(field) / 1'000'000),
                field.name);
  }
  concerning(field.name, [&] {
    require_utf8(text,
                 field.type == FieldType::placeholders ? "A placeholder" : fmt::format("The {}", field.name));
  });
  return value;
}

Json checked_number(const Field& field, const Json& value) {
  if (value.is_string() && std::ranges::count(field.choices, value.get<std::string>()) > 0) return value;
  if (!value.is_number()) reject(field, value);
  const double number = value.get<double>();
  if (number < field.minimum || number > field.maximum) reject(field, value);
  if (field.type == FieldType::number) return number;
  if (number != std::floor(number)) reject(field, value);
  return static_cast<std::int64_t>(number);
}

Json checked_placeholders(const Field& field, const Json& value) {
  if (!value.is_object()) reject(field, value);
  Json checked = Json::object();
  for (const auto& [name, values] : value.items()) {
    Json& list = checked[checked_text(field, name).get<std::string>()] = Json::array();
    if (values.is_object()) reject(field, value);
    for (const Json& item : values) list.push_back(checked_text(field, item));
  }
  return checked;
}

Json checked_file(const Field& field, const Json& value) {
  if (!value.is_object() || !value.contains("content") || !value["content"].is_string() ||
      value.size() > (value.contains("name") ? 2 : 1)) {
    reject(field, value);
  }
  return {{"name", checked_text(field, value.value("name", Json("")))}, {"content", value["content"]}};
}

Json checked_conversation(const Field& field, const Json& value) {
  Json turns = Json::array();
  for (const auto& [role, content] : read_conversation(value))
    turns.push_back({{"role", role}, {"content", checked_text(field, content)}});
  return turns;
}

Json checked_field(const Field& field, const Json& value);

const Field& field_named(const Fields& fields, const std::string& name) {
  if (const auto found = std::ranges::find(fields, name, &Field::name); found != fields.end()) return *found;
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  throw Error(ErrorCode::bad_request,
              fmt::format("There is no field \"{:.40}\"; use {}.", name, fmt::join(names, ", ")));
}

Json checked_overrides(const Field& field, const Json& value) {
  if (!value.is_object()) reject(field, value);
  Json own = Json::object();
  for (const auto& [name, given] : value.items()) {
    const Field& member = field_named(field.members(), name);
    Json& checked = own[name] = given.is_null() ? value_json(member) : checked_field(member, given);
    if (member.one_is_plain && member.type == FieldType::text && checked.is_array() && checked.size() < 2)
      checked = checked.empty() ? Json("") : Json(checked.front());
  }
  return own;
}

Json checked_value(const Field& field, const Json& value) {
  const auto is_id = [](const Json& id) {
    return id.is_number_integer() && id >= 0 && id <= std::numeric_limits<TokenId>::max();
  };
  switch (field.type) {
    case FieldType::text:
      return checked_text(field, value);
    case FieldType::integer:
    case FieldType::number:
      return checked_number(field, value);
    case FieldType::placeholders:
      return checked_placeholders(field, value);
    case FieldType::file:
      return checked_file(field, value);
    case FieldType::word_list:
      if (value.is_string()) return checked_text(field, value);
      checked_text(field, checked_file(field, value)["content"]);
      return checked_file(field, value);
    case FieldType::overrides:
      return checked_overrides(field, value);
    case FieldType::conversation:
      return checked_conversation(field, value);
    case FieldType::choice: {
      // `transformers` takes true and false themselves for early_stopping.
      std::string choice = value.is_string() ? value.get<std::string>() : write_json(value);
      if (std::ranges::find(field.choices, choice) != field.choices.end()) return choice;
      break;
    }
    case FieldType::object:
      if (value.is_object()) return value;
      break;
    case FieldType::flag:
      if (value.is_boolean()) return value;
      break;
    case FieldType::token_ids:
      if (value.is_array() && std::all_of(value.begin(), value.end(), is_id)) return value;
      break;
  }
  reject(field, value);
}

Json checked_field(const Field& field, const Json& value) {
  if (!field.repeated) return checked_value(field, value);
  static const Json empty_text = "";
  if (field.one_is_plain && (value == empty_text || value == Json::array())) return Json::array();
  if (value == Json::array() && !value_json(field).empty()) reject(field, value);
  const bool is_one_list = value.is_array() && !value.empty() &&
                           ((field.type == FieldType::token_ids && !value.front().is_array()) ||
                            (field.type == FieldType::conversation && value.front().is_object()));
  if (!value.is_array() || is_one_list) return Json::array({checked_value(field, value)});
  Json list = Json::array();
  for (const Json& item : value) list.push_back(checked_value(field, item));
  return list;
}

// Each takes a value that has been checked.
template <typename Value>
void assign(Value& member, Json& value) {
  member = value.get<Value>();
}
void assign(std::string& member, Json& value) { member = std::move(value.get_ref<std::string&>()); }
void assign(JsonText& member, Json& value) { member.text = write_json(value); }

void assign(ChatTurn& member, Json& value) {
  assign(member.role, value["role"]);
  assign(member.content, value["content"]);
}

void assign(GivenFile& member, Json& value) {
  assign(member.name, value["name"]);
  assign(member.content, value["content"]);
}

void assign(GivenList& member, Json& value) {
  assign(member.name, value.is_string() ? value : value["name"]);
  if (value.is_object()) assign(member.content.emplace(), value["content"]);
}

void assign(std::vector<Placeholder>& member, Json& value) {
  member.clear();
  for (const auto& [name, values] : value.items()) member.push_back({name, values});
}

template <typename Value>
void assign(std::optional<Value>& member, Json& value) {
  member.reset();
  if (!value.is_null() && !(std::is_arithmetic_v<Value> && value.is_string()))
    assign(member.emplace(), value);
}

template <typename Value>
void assign(std::vector<Value>& member, Json& value) {
  member.clear();
  for (Json& item : value) assign(member.emplace_back(), item);
}

void set_member(const Field& field, Json value) {
  std::visit([&](auto* member) { assign(*member, value); }, field.member);
}

}  // namespace

void read_fields(const Fields& fields, const Json& given) {
  if (!given.is_object()) throw Error(ErrorCode::bad_request, "The request is not a JSON object; send one.");
  for (const auto& [name, value] : given.items()) {
    const Field& field = field_named(fields, name);
    if (!value.is_null()) set_member(field, checked_field(field, value));
  }
}

void read_fields_in_text(const Fields& fields, std::string_view json) {
  check_json(json, "The request");
  const std::vector<JsonMember> members = members_of(json);
  Json given = members.empty() ? Json::parse(json) : Json::object();
  for (const auto& [key, value] : members) {
    const std::string name = Json::parse(fmt::format("\"{}\"", key));
    const Field& field = field_named(fields, name);
    if (field.type != FieldType::object || !value.starts_with('{')) {
      given[std::string(field.name)] = Json::parse(value);
    } else if (JsonText* const* member = std::get_if<JsonText*>(&field.member)) {
      (*member)->text = value;
    } else {
      *std::get<std::optional<JsonText>*>(field.member) = JsonText{std::string(value)};
    }
  }
  read_fields(fields, given);
}

void read_recorded_fields(const Fields& fields, const JsonText& request) {
  Json given = Json::parse(request.text);
  for (const Field& field : fields) {
    if (field.type != FieldType::file || !given.contains(field.name)) continue;
    for (Json& file : given[std::string(field.name)]) {
      if (file.is_object()) file["content"] = "";
    }
  }
  read_fields(fields, given);
}

void apply_overrides(const Fields& fields, const JsonText& overrides) {
  for (const Json own = Json::parse(overrides.text); const auto& [name, value] : own.items()) {
    const Field& field = field_named(fields, name);
    set_member(field, field.one_is_plain ? checked_field(field, value) : value);
  }
}

}  // namespace otherwords

#include "request/field.h"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "request/limits.h"

namespace otherwords {
namespace {

template <typename Value>
void deduce_type(const Value* /*member*/, Field& field) {
  if constexpr (std::is_same_v<Value, std::vector<Placeholder>>) {
    field.type = FieldType::placeholders;
  } else if constexpr (std::is_same_v<Value, Conversation>) {
    field.type = FieldType::conversation;
  } else if constexpr (std::is_same_v<Value, std::string>) {
    field.type = field.choices.empty() ? FieldType::text : FieldType::choice;
  } else if constexpr (requires { typename Value::value_type; }) {
    if (std::is_same_v<Value, std::vector<int>> && field.type == FieldType::token_ids) return;
    field.repeated = std::ranges::range<Value>;
    if (field.type != FieldType::token_ids)
      deduce_type(static_cast<const Value::value_type*>(nullptr), field);
  } else if constexpr (std::is_same_v<Value, JsonText>) {
    field.type = field.members == nullptr ? FieldType::object : FieldType::overrides;
  } else if constexpr (std::is_class_v<Value>) {
    field.type = std::is_same_v<Value, GivenFile> ? FieldType::file : FieldType::word_list;
  } else if constexpr (std::is_same_v<Value, bool>) {
    field.type = FieldType::flag;
  } else {
    field.type = std::is_integral_v<Value> ? FieldType::integer : FieldType::number;
  }
}

template <typename Value>
Json json_of(const Value& value) {
  return value;
}
Json json_of(const JsonText& value) { return Json::parse(value.text); }
Json json_of(const ChatTurn& turn) { return {{"role", turn.role}, {"content", turn.content}}; }
Json json_of(const GivenFile& file) { return {{"name", file.name}, {"content", file.content}}; }
Json json_of(const GivenList& list) {
  return list.content ? json_of(GivenFile{list.name, *list.content}) : Json(list.name);
}

Json json_of(const std::vector<GivenFile>& files) {
  Json names = Json::array();
  for (const GivenFile& file : files) names.push_back({{"name", file.name}});
  return names;
}

Json json_of(const std::vector<Placeholder>& placeholders) {
  Json object = Json::object();
  for (const auto& [name, values] : placeholders) object[name] = values;
  return object;
}

template <typename Value>
Json json_of(const std::optional<Value>& value) {
  return value ? json_of(*value) : Json();
}

template <typename Value>
Json json_of(const std::vector<Value>& values) {
  Json list = Json::array();
  for (const Value& value : values) list.push_back(json_of(value));
  return list;
}

Json list_of(const Json& items) { return {{"type", "array"}, {"items", items}}; }

Json properties_of(const Fields& fields);

Json value_schema(const Field& field) {
  switch (field.type) {
    case FieldType::integer:
      return {{"type", "integer"},
              {"minimum", static_cast<std::int64_t>(field.minimum)},
              {"maximum", static_cast<std::int64_t>(field.maximum)}};
    case FieldType::number: {
      Json number{{"type", "number"}, {"minimum", field.minimum}, {"maximum", field.maximum}};
      if (field.choices.empty()) return number;
      return {{"oneOf", {number, {{"type", "string"}, {"enum", field.choices}}}}};
    }
    case FieldType::file:
      return {{"type", "object"},
              {"additionalProperties", false},
              {"properties",
               {{"name", {{"type", "string"}}},
                {"content",
                 {{"type", "string"}, {"description", "Required, but left out of a document's request."}}}}}};
    case FieldType::word_list:
      return {{"oneOf",
               {{{"type", "string"}},
                {{"type", "object"},
                 {"additionalProperties", false},
                 {"required", Json::array({"content"})},
                 {"properties", {{"name", {{"type", "string"}}}, {"content", {{"type", "string"}}}}}}}}};
    case FieldType::overrides: {
      Json properties = properties_of(field.members());
      for (Json& property : properties) property.erase("default");
      return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
    }
    case FieldType::object:
      return {{"type", "object"}, {"additionalProperties", true}};
    case FieldType::flag:
      return {{"type", "boolean"}};
    case FieldType::choice:
      return {{"type", "string"}, {"enum", field.choices}};
    case FieldType::placeholders:
      return {{"type", "object"}, {"additionalProperties", list_of({{"type", "string"}})}};
    case FieldType::token_ids:
      return list_of({{"type", "integer"}, {"minimum", 0}});
    case FieldType::conversation:
      return list_of({{"type", "object"},
                      {"required", Json::array({"role", "content"})},
                      {"properties",
                       {{"role", {{"type", "string"}, {"enum", {"system", "user", "assistant"}}}},
                        {"content", {{"type", "string"}}}}}});
    case FieldType::text:
      break;
  }
  return {{"type", "string"}};
}

Json properties_of(const Fields& fields) {
  Json properties;
  for (const Field& field : fields) {
    Json property = field.repeated ? list_of(value_schema(field)) : value_schema(field);
    // An empty list would be both of a conversation's forms.
    if (field.type == FieldType::conversation) property["minItems"] = 1;
    if (field.one_is_plain) property = {{"oneOf", {value_schema(field), property}}};
    if (value_json(field).is_null()) property["type"] = Json::array({property["type"], "null"});
    property["description"] = field.help;
    if (field.positional) property["x-positional"] = true;
    if (!field.recorded) property["x-unrecorded"] = true;
    if (field.from_file) property["x-file-content"] = true;
    property["default"] = value_json(field);
    properties[std::string(field.name)] = property;
  }
  return properties;
}

}  // namespace

Field option(FieldMember member, Field field) {
  field.member = member;
  std::visit([&](const auto* each) { deduce_type(each, field); }, member);
  return field;
}

Fields operator+(Fields first, const Fields& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Field& field_of(Fields& fields, FieldMember member) {
  return *std::ranges::find(fields, member, &Field::member);
}

Json value_json(const Field& field) {
  Json value = std::visit([](const auto* member) { return json_of(*member); }, field.member);
  if (field.one_is_plain && value.size() == 1) return value.front();
  if (field.one_is_plain && value.empty() && field.type == FieldType::text) return "";
  if (value.is_null() && !field.choices.empty()) return field.choices.front();
  return field.zero_is_auto && value == 0 ? Json(0) : value;
}

JsonText recorded_fields(const Fields& fields) {
  Json request = Json::object();
  for (const Field& field : fields) {
    if (field.recorded) request[std::string(field.name)] = value_json(field);
  }
  return {write_json(request)};
}

void update_overrides(const Fields& fields, JsonText& overrides) {
  Json own = Json::parse(overrides.text);
  for (const Field& field : fields) {
    if (own.contains(field.name)) own[std::string(field.name)] = value_json(field);
  }
  overrides.text = write_json(own);
}

std::size_t most_bytes_of(const Field& field) {
  if (field.type == FieldType::file) return limits::import_bytes;
  return field.name.ends_with("table") ? limits::table_bytes : limits::text_bytes;
}

std::string flag_name(const Field& field) {
  std::string flag = fmt::format("--{}", field.name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

Json request_schema(const Fields& fields) {
  return {{"type", "object"},
          {"description",
           "Every field is optional, and a single value may stand for a list of one. In a document, all "
           "fields are present but those marked x-unrecorded."},
          {"additionalProperties", false},
          {"properties", properties_of(fields)}};
}

}  // namespace otherwords

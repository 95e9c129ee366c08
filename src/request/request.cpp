#include "request/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "request/limits.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

[[noreturn]] void reject(const Field& field, const Json& value) {
  constexpr std::size_t longest_quoted = 40;
  const std::string given = write_json(value);
  const bool past_limit = field.type == FieldType::integer && value.is_number() && value > field.maximum;
  throw Error(
      past_limit ? ErrorCode::too_large : ErrorCode::bad_request,
      fmt::format("{} is not a valid value for {}; give {}.", given.size() > longest_quoted ? "That" : given,
                  field.name, describe_values(field)));
}

Json checked_text(const Field& field, const Json& value) {
  if (!value.is_string()) reject(field, value);
  const auto& text = value.get_ref<const std::string&>();
  if (text.size() > limits::text_bytes) {
    throw Error(ErrorCode::too_large, fmt::format("The {} is longer than the limit of {} MB; shorten it.",
                                                  field.name, limits::text_bytes / 1'000'000));
  }
  require_utf8(text,
               field.type == FieldType::placeholders ? "A placeholder" : fmt::format("The {}", field.name));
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

Json checked_overrides(const Field& field, const Json& value) {
  if (!value.is_object()) reject(field, value);
  const Json all = Json::parse(Request(field.members(), value).json_text());
  Json own = Json::object();
  for (const auto& item : value.items()) own[item.key()] = all[item.key()];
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
  if (value == Json::array() && field.default_json != "[]") reject(field, value);
  const bool single = !value.is_array() ||
                      (field.type == FieldType::token_ids && !value.empty() && !value.front().is_array());
  if (single) return Json::array({checked_value(field, value)});
  Json list = Json::array();
  for (const Json& item : value) list.push_back(checked_value(field, item));
  return list;
}

}  // namespace

Request::Request(std::span<const Field> fields, const Json& given) {
  if (!given.is_object()) throw Error(ErrorCode::bad_request, "The request is not a JSON object; send one.");
  Json values = Json::object();
  std::vector<std::string_view> names;
  for (const Field& field : fields) {
    const std::string name(field.name);
    const auto value = given.find(name);
    const bool absent = value == given.end() || value->is_null();
    values[name] = absent ? Json::parse(field.default_json) : checked_field(field, *value);
    names.push_back(field.name);
    if (field.type == FieldType::file) file_fields_.push_back(name);
    if (!field.recorded) unrecorded_fields_.push_back(name);
  }
  for (const auto& item : given.items()) {
    if (values.contains(item.key())) continue;
    throw Error(ErrorCode::bad_request,
                fmt::format("There is no field \"{:.40}\"; use {}.", item.key(), fmt::join(names, ", ")));
  }
  values_ = std::make_shared<const Json>(std::move(values));
}

std::string Request::json_text() const {
  Json shown = Json::object();
  for (const auto& [name, value] : values_->items()) {
    if (std::ranges::count(unrecorded_fields_, name) > 0) continue;
    const bool has_files = std::ranges::count(file_fields_, name) > 0;
    Json& copy = shown[name] = has_files ? Json::array() : value;
    if (!has_files) continue;
    for (const Json& file : value) copy.push_back({{"name", file["name"]}});
  }
  return write_json(shown);
}

Request Request::with(const std::string& name, const Json& value) const {
  Json values = *values_;
  values[name] = value;
  Request changed = *this;
  changed.values_ = std::make_shared<const Json>(std::move(values));
  return changed;
}

std::vector<Request> Request::overridden_by(const std::string& name) const {
  std::vector<Request> requests;
  for (const Json& overrides : values_->at(name)) {
    Request& request = requests.emplace_back(with(name, Json::array()));
    for (const auto& [key, value] : overrides.items()) request = request.with(key, value);
  }
  return requests;
}

std::uint64_t Request::large_integer(const std::string& name) const { return values_->at(name); }

std::optional<double> Request::number_if_any(const std::string& name) const {
  return values_->at(name).is_number() ? std::optional(number(name)) : std::nullopt;
}

std::vector<double> Request::numbers(const std::string& name) const { return values_->at(name); }

std::vector<std::pair<std::string_view, std::string_view>> Request::files(const std::string& name) const {
  std::vector<std::pair<std::string_view, std::string_view>> files;
  for (const Json& file : values_->at(name)) {
    files.emplace_back(file["name"].get_ref<const std::string&>(),
                       file["content"].get_ref<const std::string&>());
  }
  return files;
}

bool Request::has(const std::string& name) const { return values_->contains(name); }

const Json& Request::value(const std::string& name) const { return values_->at(name); }

int Request::integer(const std::string& name) const { return values_->at(name); }

double Request::number(const std::string& name) const { return values_->at(name); }

bool Request::flag(const std::string& name) const { return values_->at(name); }

std::string Request::text(const std::string& name) const { return values_->at(name); }

std::vector<int> Request::integers(const std::string& name) const { return values_->at(name); }

std::vector<std::string> Request::texts(const std::string& name) const { return values_->at(name); }

std::vector<std::vector<TokenId>> Request::token_id_lists(const std::string& name) const {
  return values_->at(name);
}

std::vector<Placeholder> Request::placeholders(const std::string& name) const {
  std::vector<Placeholder> placeholders;
  for (const auto& [key, values] : values_->at(name).items()) placeholders.push_back({key, values});
  return placeholders;
}

}  // namespace otherwords

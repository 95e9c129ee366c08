#include "ops/export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "text/indexed_text.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) ||
           std::string_view("-_./:,@+=").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && text.front() != '=' && std::ranges::all_of(text, is_plain)) return text;
  if (make_visible(text) == text && text.find('\'') == std::string::npos) return "'" + text + "'";
  if (make_visible(text) == text && text.find_first_of("\"$`\\!") == std::string::npos)
    return '"' + text + '"';
  std::string word = "$'";
  const IndexedText characters(text);
  for (int i = 0; i < characters.size(); ++i) {
    const std::string_view character = characters.slice(i, i + 1);
    if (character == "\n" || character == "\\") {
      word += character == "\n" ? "\\n" : "\\\\";
    } else if (make_visible(character) == character && character != "'" && character != "!") {
      word += character;
    } else {
      for (const unsigned char byte : character) word += fmt::format("\\x{:02x}", byte);
    }
  }
  return word + "'";
}

// A file's content, a zero byte and a lone hyphen, which means standard input, cannot be an argument.
bool fits_a_flag(const Field& field, const Json& value) {
  if (field.type == FieldType::file) return true;
  if (field.from_file || (field.type == FieldType::word_list && !value.is_string())) return false;
  return value != "-" && write_json(value).find("\\u0000") == std::string::npos;
}

std::vector<std::string> argument_texts(const Field& field, const Json& value) {
  std::vector<std::string> texts;
  if (field.type == FieldType::placeholders) {
    for (const auto& [name, values] : value.items()) {
      for (const Json& each : values) texts.push_back(name + "=" + each.get<std::string>());
    }
  } else if (field.type == FieldType::token_ids) {
    texts.push_back(fmt::to_string(fmt::join(value.get<std::vector<TokenId>>(), ",")));
  } else if (field.type == FieldType::file) {
    const std::string name = value["name"];
    texts.push_back(name.empty() ? "-" : name);
  } else if (value.is_number_float()) {
    texts.push_back(fmt::to_string(value.get<double>()));
  } else {
    texts.push_back(value.is_string() ? value.get<std::string>() : write_json(value));
  }
  return texts;
}

std::string option_text(const Field& field, const std::string& value) {
  if (field.type == FieldType::flag) return flag_name(field);
  return flag_name(field) + (value.starts_with('-') ? "=" : " ") + shell_word(value);
}

// Some of the picture's controls are also fields of the request. Returns whether this is one.
bool set_in_request(const Fields& fields, const std::string& name, const std::string& value) {
  const auto field = std::ranges::find(fields, name, &Field::name);
  if (field == fields.end()) return false;
  const bool is_choice = field->type == FieldType::choice;
  try {
    read_fields({*field}, {{name, is_choice ? Json(value) : Json::parse(value, nullptr, false)}});
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string picture_options(const Fields& fields, std::span<const std::string> settings) {
  FigureOptions figure;
  const Fields flags = figure.figure_fields();
  std::string options;
  for (const std::string& each : settings) {
    const std::string name = each.substr(0, each.find('='));
    const std::string value = each.substr(std::min(each.size(), name.size() + 1));
    if (set_in_request(fields, name, value)) continue;
    const auto flag = std::ranges::find(flags, name, &Field::name);
    const bool has_flag = flag != flags.end() && std::ranges::count(fields, name, &Field::name) == 0;
    options += " " + (has_flag ? option_text(*flag, value) : option_text({.name = "set"}, each));
  }
  return options;
}

}  // namespace

std::string shell_command(const Operation& operation, const JsonText& request,
                          std::span<const std::string> settings) {
  const std::unique_ptr<Request> asked = request_of(operation, request);
  const std::string of_picture = picture_options(asked->fields(), settings);
  const std::unique_ptr<Request> usual = operation.new_request();
  const Fields defaults = usual->fields();
  std::string positionals;
  std::string options;
  bool looks_like_option = false;
  Json rest = Json::object();
  for (std::size_t i = 0; const Field& field : asked->fields()) {
    const Json value = value_json(field);
    if (value == value_json(defaults[i++]) || !field.recorded) continue;
    const Json items = value.is_array() && field.repeated ? value : Json::array({value});
    if (!std::ranges::all_of(items, [&](const Json& item) { return fits_a_flag(field, item); })) {
      rest[std::string(field.name)] = value;
      continue;
    }
    for (const Json& item : items) {
      for (const std::string& text : argument_texts(field, item)) {
        if (field.positional) {
          positionals += " " + shell_word(text);
          looks_like_option = looks_like_option || text.starts_with('-') || text == "++";
        } else {
          options += " " + option_text(field, text);
        }
      }
    }
  }
  if (!rest.empty()) options += " --request " + shell_word(write_json(rest));
  options += of_picture;
  return fmt::format("otherwords {}{}", operation.name,
                     looks_like_option ? options + " --" + positionals : positionals + options);
}

}  // namespace otherwords

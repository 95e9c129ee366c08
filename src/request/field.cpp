#include "request/field.h"

#include <fmt/format.h>

#include <algorithm>

namespace otherwords {

std::string flag_name(const Field& field) {
  std::string flag = fmt::format("--{}", field.name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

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
    case FieldType::text:
      break;
  }
  return "text";
}

}  // namespace otherwords

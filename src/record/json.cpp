#include "record/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "core/embedded_file.h"
#include "formats/common_json.h"
#include "text/utf8.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_schemas();

namespace {

// A pass that builds nothing. Deep nesting would overflow the stack later, and an ordered object takes
// time in the square of its keys.
class LimitCheck : public nlohmann::json_sax<Json> {
 public:
  explicit LimitCheck(std::string_view subject) : subject_(subject) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& /*name*/) override {
    if (++keys_.back() > most_keys)
      refuse(fmt::format("has an object with more than {} keys; use a list", most_keys));
    return true;
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const Json::exception& /*cause*/) override {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} is not valid JSON at byte {}; correct it there.", subject_, offset));
  }

 private:
  static constexpr std::size_t most_depth = 64;
  static constexpr int most_keys = 1000;

  bool enter() {
    keys_.push_back(0);
    if (keys_.size() > most_depth) refuse(fmt::format("is nested more than {} deep; flatten it", most_depth));
    return true;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    throw Error(ErrorCode::too_large, fmt::format("{} {}.", subject_, problem));
  }

  std::string_view subject_;
  std::vector<int> keys_;  // For each open object or list.
};

std::string_view code_name(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_request:
      return "bad_request";
    case ErrorCode::too_large:
      return "too_large";
    case ErrorCode::not_found:
      return "not_found";
    case ErrorCode::forbidden:
      return "forbidden";
    case ErrorCode::unsupported:
      return "unsupported";
    case ErrorCode::damaged_file:
      return "damaged_file";
    case ErrorCode::network:
      return "network";
    case ErrorCode::conflict:
      return "conflict";
    case ErrorCode::busy:
      return "busy";
    case ErrorCode::cancelled:
      return "cancelled";
    case ErrorCode::failed:
      break;
  }
  return "failed";
}

}  // namespace

Json parse_json(std::string_view text, std::string_view subject) {
  require_utf8(text, subject);
  LimitCheck check(subject);
  Json::sax_parse(text, &check);
  return Json::parse(text);
}

std::string write_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append_with_list(std::string& text, const Json& object, std::string_view key, std::size_t count,
                      const std::function<void(std::size_t)>& append_item) {
  text += write_json(object);
  add_list(text, key, count, append_item);
}

void add_list(std::string& text, std::string_view key, std::size_t count,
              const std::function<void(std::size_t)>& append_item) {
  text.back() = ',';
  text += fmt::format("\"{}\":[", key);
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) text += ',';
    append_item(i);
  }
  text += "]}";
}

Json problem_json(const Error& error) {
  Json problem{{"code", code_name(error.code())}, {"message", error.what()}};
  if (const Choices* choices = error.choices()) {
    problem["choices"] = {{"field", choices->field}, {"options", Json::array()}};
    for (const auto& [value, outputs, example] : choices->options) {
      problem["choices"]["options"].push_back(
          {{"value", value}, {"outputs", or_null(outputs)}, {"example", or_null(example)}});
    }
  }
  return problem;
}

std::string_view schemas_json() { return embedded_schemas().front().content; }

}  // namespace otherwords

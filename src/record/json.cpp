#include "record/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "core/utf8.h"

namespace otherwords {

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

}  // namespace

void check_json(std::string_view text, std::string_view subject) {
  require_utf8(text, subject);
  LimitCheck check(subject);
  Json::sax_parse(text, &check);
}

Json parse_json(std::string_view text, std::string_view subject) {
  check_json(text, subject);
  return Json::parse(text);
}

std::string write_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace otherwords

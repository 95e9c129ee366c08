#include "record/json.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

namespace otherwords {
namespace {

// Where the string that begins at `at` has ended.
std::size_t after_string(std::string_view json, std::size_t at) {
  for (++at; json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
  return at + 1;
}

constexpr auto depth_changes = [] {
  std::array<int, 256> changes{};
  changes['{'] = changes['['] = 1;
  changes['}'] = changes[']'] = -1;
  return changes;
}();

// Takes the first value, and whatever parts it from the next. The text is known to be JSON, so only its ends
// are sought.
std::string_view take_value(std::string_view& json) {
  const auto is_between = [](char c) { return c == ',' || c == ':' || static_cast<unsigned char>(c) <= ' '; };
  json.remove_prefix(std::ranges::find_if_not(json, is_between) - json.begin());
  std::size_t end = 0;
  if (json.starts_with('"')) {
    end = after_string(json, 0);
  } else if (json.starts_with('{') || json.starts_with('[')) {
    // Without a branch for each string, which in a document of tokens would be mistaken every few bytes.
    int in_string = 0;
    for (int depth = 0; end == 0 || depth > 0; ++end) {
      const auto c = static_cast<unsigned char>(json[end]);
      if (c == '\\') ++end;
      in_string ^= c == '"' ? 1 : 0;
      depth += depth_changes[c] & (in_string - 1);
    }
  } else {
    end = std::ranges::find_if(json, is_between) - json.begin();
  }
  const std::string_view value = json.substr(0, end);
  json.remove_prefix(end);
  return value;
}

std::string_view inside(std::string_view brackets) { return brackets.substr(1, brackets.size() - 2); }

// Goes down the text as the record asks, so it builds nothing but the record.
class JsonReader final : public FieldVisitor {
 public:
  explicit JsonReader(std::string_view json) : FieldVisitor(Pass::read), value_(take_value(json)) {}

 private:
  void require(bool is_right, std::string_view what) const {
    if (!is_right) refuse_damaged(fmt::format("{} is not {}", name_, what));
  }

  bool enter_field(const FieldInfo& info) override {
    name_ = info.name;
    value_ = find_member(records_.back(), info.name);
    if (value_.empty() && !info.is_optional && !info.is_nullable)
      refuse_damaged(fmt::format("{} is missing", name_));
    return !value_.empty();
  }

  bool enter_record() override {
    require(value_.starts_with('{'), "an object");
    records_.push_back(members_of(value_));
    return true;
  }
  void leave_record() override { records_.pop_back(); }

  std::size_t enter_list(std::size_t /*size*/) override {
    require(value_.starts_with('['), "a list");
    std::vector<std::string_view>& items = lists_.emplace_back();
    std::string_view rest = inside(value_);
    for (std::string_view item = take_value(rest); !item.empty(); item = take_value(rest))
      items.push_back(item);
    return items.size();
  }
  void enter_item(std::size_t index) override { value_ = lists_.back()[index]; }
  void leave_list() override { lists_.pop_back(); }

  bool visit_null(bool /*is_null*/, bool /*is_text*/) override { return value_ == "null"; }

  bool read_number(auto& number) const {
    const auto [end, failure] = std::from_chars(value_.begin(), value_.end(), number);
    return failure == std::errc() && end == value_.end();
  }

  void visit_integer(std::int64_t& value, std::int64_t lowest, std::int64_t highest) override {
    require(read_number(value) && value >= lowest && value <= highest, "a whole number in its range");
  }

  // from_chars calls the smallest numbers out of range.
  void visit_plain(double& value) override {
    if (read_number(value)) return;
    const Json number = Json::parse(value_);
    require(number.is_number(), "a number");
    value = number;
  }

  void visit_plain(bool& value) override {
    require(value_ == "true" || value_ == "false", "true or false");
    value = value_ == "true";
  }

  void visit_plain(std::string& value) override {
    require(value_.starts_with('"'), "text");
    value = value_.find('\\') == std::string_view::npos ? std::string(inside(value_))
                                                        : Json::parse(value_).get<std::string>();
  }

  void visit_name(std::string& name, Names names) override {
    visit_plain(name);
    if (std::ranges::count(names, name) == 0)
      refuse_damaged(fmt::format("a value is none of {}", fmt::join(names, ", ")));
  }

  void visit_plain(NamedTexts& value) override {
    require(value_.starts_with('{'), "an object");
    for (const Json object = Json::parse(value_); const auto& [name, text] : object.items()) {
      require(text.is_string(), "an object of texts");
      value.emplace_back(name, text);
    }
  }

  void visit_plain(JsonText& value) override {
    require(value_.starts_with('{'), "an object");
    value.text = write_json(Json::parse(value_));
  }

  std::string_view value_;
  std::string_view name_ = "it";
  std::vector<std::vector<JsonMember>> records_;
  std::vector<std::vector<std::string_view>> lists_;
};

}  // namespace

std::vector<JsonMember> members_of(std::string_view json) {
  std::vector<JsonMember> members;
  const std::size_t first = json.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || json[first] != '{') return members;
  std::string_view rest = inside(json.substr(first, json.rfind('}') + 1 - first));
  members.reserve(8);
  for (std::string_view key = take_value(rest); !key.empty(); key = take_value(rest))
    members.push_back({inside(key), take_value(rest)});
  return members;
}

std::string_view find_member(std::span<const JsonMember> members, std::string_view key) {
  const auto found = std::ranges::find(members, key, &JsonMember::key);
  return found == members.end() || found->value == "null" ? "" : found->value;
}

void visit_from_json(std::string_view json, const Visit& visit) {
  JsonReader reader(json);
  visit(reader);
}

}  // namespace otherwords

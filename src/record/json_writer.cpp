#include "record/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace otherwords {
namespace {

// Appends straight to the text, so a long list takes no memory but that.
class JsonWriter final : public FieldVisitor {
 public:
  explicit JsonWriter(TextSink sink = {}) : FieldVisitor(Pass::write), sink_(std::move(sink)) {}

  std::string text;

 private:
  bool enter_field(const FieldInfo& info) override {
    if (text.back() != '{') text += ',';
    text += '"';
    text += info.name;
    text += '"';
    text += ':';
    return true;
  }

  bool enter_record() override {
    text += '{';
    return true;
  }
  void leave_record() override { text += '}'; }

  std::size_t enter_list(std::size_t size) override {
    text += '[';
    return size;
  }
  void enter_item(std::size_t index) override {
    constexpr std::size_t piece_bytes = 1'000'000;
    if (index == 0) return;
    if (sink_ && text.size() > piece_bytes) {
      sink_(text);
      text.clear();
    }
    text += ',';
  }
  void leave_list() override { text += ']'; }

  bool visit_null(bool is_null, bool /*is_text*/) override {
    if (is_null) text += "null";
    return is_null;
  }

  void visit_integer(std::int64_t& value, std::int64_t /*lowest*/, std::int64_t /*highest*/) override {
    std::array<char, 24> digits;
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data());
  }
  void visit_plain(bool& value) override { text += value ? "true" : "false"; }
  // The library's own spelling, without the serializer that it would build for each number.
  void visit_plain(double& value) override {
    std::array<char, 64> digits;
    if (!std::isfinite(value)) return void(text += "null");
    text.append(
        digits.data(),
        nlohmann::detail::to_chars(digits.data(), digits.data() + digits.size(), value) - digits.data());
  }
  void visit_plain(JsonText& value) override { text += value.text; }

  void visit_plain(std::string& value) override {
    const auto needs_no_escape = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (!std::ranges::all_of(value, needs_no_escape)) return void(text += write_json(value));
    text += '"';
    text += value;
    text += '"';
  }

  void visit_plain(NamedTexts& value) override {
    Json object = Json::object();
    for (const auto& [name, each] : value) object[name] = each;
    text += write_json(object);
  }

  TextSink sink_;
};

}  // namespace

std::string visit_into_json(const Visit& visit) {
  JsonWriter writer;
  visit(writer);
  return std::move(writer.text);
}

void visit_into_json(const Visit& visit, const TextSink& sink) {
  JsonWriter writer(sink);
  visit(writer);
  sink(writer.text);
}

}  // namespace otherwords

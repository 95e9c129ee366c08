#include "record/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace otherwords {
namespace {

// Appends straight to the text, so a long list takes no memory but that.
class JsonWriter final : public FieldVisitor {
 public:
  JsonWriter() : FieldVisitor(Pass::write) {}

  std::string text;

 private:
  bool enter_field(const FieldInfo& info) override {
    if (text.back() != '{') text += ',';
    text.append("\"").append(info.name).append("\":");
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
  void enter_item(std::size_t index) override { text.append(index > 0 ? 1 : 0, ','); }
  void leave_list() override { text += ']'; }

  bool visit_null(bool is_null, bool /*is_text*/) override {
    if (is_null) text += "null";
    return is_null;
  }

  void visit_integer(std::int64_t& value, std::int64_t /*lowest*/, std::int64_t /*highest*/) override {
    text += std::to_string(value);
  }
  void visit_plain(bool& value) override { text += value ? "true" : "false"; }
  void visit_plain(double& value) override { text += write_json(value); }
  void visit_plain(JsonText& value) override { text += value.text; }

  void visit_plain(std::string& value) override {
    const auto needs_no_escape = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    text += std::ranges::all_of(value, needs_no_escape) ? '"' + value + '"' : write_json(value);
  }

  void visit_plain(NamedTexts& value) override {
    Json object = Json::object();
    for (const auto& [name, each] : value) object[name] = each;
    text += write_json(object);
  }
};

}  // namespace

std::string visit_into_json(const Visit& visit) {
  JsonWriter writer;
  visit(writer);
  return std::move(writer.text);
}

}  // namespace otherwords

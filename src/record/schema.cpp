#include "record/schema.h"

#include <nlohmann/json.hpp>
#include <vector>

namespace otherwords {
namespace {

class SchemaWriter final : public FieldVisitor {
 public:
  explicit SchemaWriter(Json& schemas) : FieldVisitor(Pass::describe), schemas_(&schemas) {}

  Json last;  // Of the value that was visited last.

  void record(std::string_view name, std::string_view help) override {
    if (!records_.back().name.empty()) return;
    records_.back().name = name;
    if (!help.empty()) records_.back().schema["description"] = help;
  }

 private:
  struct OpenRecord {
    std::string name;
    Json schema{{"type", "object"}, {"additionalProperties", false}, {"required", Json::array()}};
    FieldInfo field;
  };

  bool enter_field(const FieldInfo& info) override {
    records_.back().field = info;
    return true;
  }

  void leave_field() override {
    auto& [name, schema, field] = records_.back();
    if (field.is_nullable && !last.contains("type")) {
      last = {{"oneOf", {last, {{"type", "null"}}}}};
    } else if (field.is_nullable) {
      last["type"] = Json::array({last["type"], "null"});
      if (last.contains("enum")) last["enum"].push_back(nullptr);
    }
    if (!field.help.empty()) last["description"] = field.help;
    if (!field.is_optional) schema["required"].push_back(field.name);
    schema["properties"][std::string(field.name)] = last;
  }

  bool enter_record() override {
    records_.emplace_back();
    return true;
  }

  void leave_record() override {
    const OpenRecord& done = records_.back();
    if (!done.name.empty()) (*schemas_)[done.name] = done.schema;
    last = done.name.empty() ? done.schema : schema_reference(done.name);
    records_.pop_back();
  }

  std::size_t enter_list(std::size_t /*size*/) override { return 1; }
  void leave_list() override { last = {{"type", "array"}, {"items", last}}; }
  bool visit_null(bool /*is_null*/, bool /*is_text*/) override { return false; }

  void describe(std::string_view type, const Json& value) {
    last = {{"type", type}};
    if (records_.back().field.is_constant) last["const"] = value;
  }

  void visit_integer(std::int64_t& value, std::int64_t lowest, std::int64_t highest) override {
    describe("integer", value);
    if (highest == UINT8_MAX) last.update({{"minimum", lowest}, {"maximum", highest}});
  }

  void visit_name(std::string& name, Names names) override {
    describe("string", name);
    if (!names.empty()) last["enum"] = std::vector(names.begin(), names.end());
  }

  void visit_plain(bool& value) override { describe("boolean", value); }
  void visit_plain(double& value) override { describe("number", value); }
  void visit_plain(std::string& value) override { visit_name(value, records_.back().field.choices); }
  void visit_plain(NamedTexts& /*value*/) override {
    last = {{"type", "object"}, {"additionalProperties", {{"type", "string"}}}};
  }

  void visit_plain(JsonText& /*value*/) override {
    const std::string_view name = records_.back().field.schema;
    last = name.empty() ? Json{{"type", "object"}, {"additionalProperties", true}} : schema_reference(name);
  }

  Json* schemas_;
  std::vector<OpenRecord> records_;
};

}  // namespace

Json add_schemas(const Visit& visit, Json& schemas) {
  SchemaWriter writer(schemas);
  visit(writer);
  return writer.last;
}

Json schema_reference(std::string_view name) {
  return {{"$ref", "#/components/schemas/" + std::string(name)}};
}

}  // namespace otherwords

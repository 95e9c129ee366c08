#include "request/document.h"

#include <fmt/format.h>
#include <algorithm>

#include "engine/machine.h"
#include "record/json.h"
#include "request/limits.h"

namespace otherwords {
namespace {

constexpr std::uint64_t file_bytes_per_token = 100;
constexpr std::uint64_t memory_per_file_byte = 10;  // While the file is read.

}  // namespace

void require_document_memory(std::uint64_t recorded_tokens, std::string_view remedy) {
  const std::uint64_t needed = recorded_tokens * file_bytes_per_token * memory_per_file_byte;
  if (const std::uint64_t available = available_memory_bytes(); needed > available) {
    throw Error(ErrorCode::too_large,
                fmt::format("The result could need {} of memory and only {} is available; {}.",
                            describe_bytes(needed), describe_bytes(available), remedy));
  }
}

std::size_t largest_document_bytes() {
  return std::max<std::size_t>(limits::document_bytes, available_memory_bytes() / memory_per_file_byte);
}

std::string_view program_version() { return OTHERWORDS_VERSION; }

void Condition::visit_shared_fields(FieldVisitor& field, const Variation& own) {
  std::vector<TokenId> ids(prompt_tokens.size());
  std::ranges::transform(prompt_tokens, ids.begin(), &Token::id);
  ids.insert(ids.end(), own.further_ids.begin(), own.further_ids.end());
  const auto visit_if_known = [&]<typename Value>(std::string_view name, Value& value, bool is_known,
                                                  std::string_view help) {
    if (!own.may_be_imported) return field(name, value, help);
    std::optional<Value> known = is_known ? std::optional(value) : std::nullopt;
    field(name, known, help);
    if (field.is_reading() && known) value = *std::move(known);
  };
  if (own.may_be_imported && ids.empty()) ids.push_back(first_stand_in);

  field("label", label, "What sets this condition apart from the others; the prompt if it is alone.");
  field("prompt", prompt, own.prompt_help);
  field("values", values, own.values_help);
  if (!field.is_reading()) visit_ids(field, "prompt_token_ids", ids, own.ids_help);
  visit_if_known("prompt_tokens", prompt_tokens, !prompt_tokens.empty(), own.tokens_help);
  field("start_tokens", start_tokens, "How many of them were put before the prompt.");
  field("chat", chat,
        "Whether the prompt went through the model's chat template. If so, `prompt_tokens` is the whole "
        "conversation, with any system text and prefill, and `start_tokens` is 0.");
  visit_if_known("model", model, !model.id.empty(), "");
  if (field.is_reading()) require_index(start_tokens, prompt_tokens.size() + 1);
}

void Document::visit_head(FieldVisitor& field, std::string_view kind, std::string_view request_schema) {
  field.constant("format", document_format);
  field.constant("kind", kind);
  field("version", version, "The version of otherwords that wrote it.");
  field.json("request", request, request_schema);
  field("complete", complete, "False if a stop or a failure cut the run short. A warning then says which.");
  field("warnings", warnings);
  field.names("warning_codes", warning_codes, names_of(WarningCode()),
              "One for each of the warnings. Documents from before version 0.2.0 have none.");
  if (field.is_reading() && warning_codes) require_size(warning_codes->size(), warnings.size());
}

std::vector<const Condition*> Document::all_conditions() const {
  const std::vector<Condition*> all = const_cast<Document*>(this)->all_conditions();
  return {all.begin(), all.end()};
}

bool is_own_document(std::string_view json) {
  const std::vector<JsonMember> members = members_of(json);
  return std::ranges::all_of(std::array{"format", "kind", "conditions"}, [&](std::string_view key) {
    return std::ranges::count(members, key, &JsonMember::key) > 0;
  });
}

std::string document_kind(std::string_view json) {
  if (!is_own_document(json))
    throw Error(
        ErrorCode::bad_request,
        "That is not a document of otherwords; give one that it saved, or draw other outputs with graph.");
  const std::vector<JsonMember> members = members_of(json);
  if (const std::string_view format = find_member(members, "format");
      format != std::to_string(document_format)) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The document has format {:.20}, and this version reads format {}; update otherwords.",
                    format, document_format));
  }
  return read_record<std::string>(find_member(members, "kind"));
}

void read_into(Document& document, std::string_view json) {
  visit_from_json(json, [&](FieldVisitor& visitor) { visitor.visit(document); });
  if (document.all_conditions().empty()) refuse_damaged("it has no run");
}

CsvTable document_table(const Document& document, std::string_view unit) {
  std::vector<std::string_view> names;
  for (const Unit& each : document.units()) {
    if (!each.is_missing) names.push_back(each.name);
  }
  if (unit.empty() || std::ranges::count(names, unit) > 0) return document.table(unit);
  throw Error(ErrorCode::bad_request,
              fmt::format("This document has no table with a row for each {}; choose {}.", unit,
                          fmt::join(names, ", ")),
              "per");
}

CsvTable& begin_row(CsvTable& csv, std::optional<std::size_t> index, const Condition& condition) {
  return csv.set("condition", index)
      .set("label", condition.label)
      .set("prompt", condition.prompt)
      .set("model", condition.model.id);
}

}  // namespace otherwords

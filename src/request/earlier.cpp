#include "request/earlier.h"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/common_json.h"
#include "formats/read/document_reader.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// In version 0.1.0, `auto` meant `tokenizer` for all but scores, and a run must go on as it began.
Request with_start_of(const Document& document, const Request& request) {
  if (document.version != "0.1.0" || operation_of(document).name == "score") return request;
  Request changed = request.text("start") == "auto" ? request.with("start", "tokenizer") : request;
  if (!request.has("condition")) return changed;
  Json conditions = request.value("condition");
  for (Json& own : conditions) {
    if (own.value("start", "") == "auto") own["start"] = "tokenizer";
  }
  return changed.with("condition", conditions);
}

}  // namespace

std::vector<Field> with_earlier_fields(std::vector<Field> fields) {
  fields.push_back(
      {.name = "earlier",
       .type = FieldType::object,
       .from_file = true,
       .recorded = false,
       .default_json = "null",
       .help = "A document of this kind to go on from. What it has is kept, and only the rest is computed."});
  fields.push_back({.name = "resume",
                    .type = FieldType::flag,
                    .recorded = false,
                    .default_json = "false",
                    .help = "Finish the earlier document's run, which was stopped or failed. All of it must "
                            "be kept, or nothing runs."});
  return fields;
}

Request take_earlier(const Operation& operation, const Request& request, RunContext& context) {
  if (!request.has("earlier")) return request;
  if (request.value("earlier").is_null()) {
    if (request.flag("resume") || (request.has("more") && request.integer("more") > 0))
      throw Error(ErrorCode::bad_request, "There is no run to go on from; give its document as earlier.");
    return request;
  }
  Document document = read_document(request.value("earlier"));
  if (const std::string_view maker = operation_of(document).name; maker != operation.name)
    throw Error(ErrorCode::bad_request,
                fmt::format("The earlier document was made by {}; give one from {}.", maker, operation.name));
  const Request rest = with_start_of(document, request.with("earlier", nullptr));
  Request own = with_start_of(document, recorded_request(operation, Json::parse(document.request_json)));
  context.earlier = std::make_shared<const EarlierRun>(EarlierRun{std::move(document), std::move(own)});
  return rest;
}

void require_same_request(const EarlierRun& earlier, const Request& request,
                          std::span<const std::string_view> may_differ) {
  const Json recorded = Json::parse(request.json_text());
  for (const auto& [name, value] : recorded.items()) {
    if (name == "max_requests" || std::ranges::count(may_differ, name) > 0 ||
        value == earlier.request.value(name))
      continue;
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The earlier document has another {0}; give the same {0}, or run without that document.",
                    name));
  }
}

bool is_same_model(const ModelReference& one, const ModelReference& other) {
  return one.id == other.id && one.revision == other.revision;
}

bool is_read_alike(const Condition& one, const Condition& other) {
  const auto is_same = [](const Token& a, const Token& b) {
    return public_id(a.id) == public_id(b.id) && a.bytes == b.bytes;
  };
  return is_same_model(one.model, other.model) && one.prompt == other.prompt &&
         std::ranges::equal(one.prompt_tokens, other.prompt_tokens, is_same);
}

void refuse_changed_condition(const Condition& earlier) {
  throw Error(ErrorCode::bad_request,
              fmt::format("The model, tokens or settings of \"{}\" are no longer those of the earlier "
                          "document, so it cannot go on; run it afresh.",
                          shortened(earlier.label, 60)));
}

}  // namespace otherwords

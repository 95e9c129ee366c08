#include "formats/read/document_reader.h"

#include <fmt/format.h>

#include <array>

#include "formats/document_html.h"
#include "formats/read/reading.h"

namespace otherwords {
namespace {

void check_document_format(const Json& json) {
  if (!is_own_document(json)) {
    throw Error(
        ErrorCode::bad_request,
        "That is not a document of otherwords; give one that it saved, or draw other outputs with graph.");
  }
  if (json["format"] == document_format) return;
  throw Error(
      ErrorCode::bad_request,
      fmt::format("The document has format {:.20}, and this version reads format {}; update otherwords.",
                  write_json(json["format"]), document_format));
}

auto reporting_damage(auto read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    reading::refuse_damaged(cause.substr(cause.find("] ") + 2));
  }
}

}  // namespace

bool is_own_document(const Json& object) {
  return object.contains("format") && object.contains("kind") && object.contains("conditions");
}

Json parse_document(std::string_view file) {
  const std::optional<std::string_view> embedded = find_viewer_data(file);
  Json json = parse_json(embedded.value_or(file), "The document");
  if (embedded && json.contains("document")) return std::move(json["document"]);
  return json;
}

Document read_document(const Json& json) {
  check_document_format(json);
  return reporting_damage([&] {
    if (!json.at("request").is_object() || json["conditions"].empty())
      reading::refuse_damaged("it has no run");
    Document document{.request_json = write_json(json["request"]),
                      .warnings = json.at("warnings"),
                      .complete = json.at("complete"),
                      .version = json.at("version")};
    constexpr std::array readers{reading::read_trees, reading::read_scores, reading::read_samples,
                                 reading::read_answers};
    readers.at(reading::place_of(json["kind"], {TreeCondition::kind, ScoreCondition::kind,
                                                SampleCondition::kind, AnswerCondition::kind}))(json,
                                                                                                document);
    return document;
  });
}

std::vector<SampleCondition> read_own_outputs(const Json& json) {
  check_document_format(json);
  if (json["kind"] != TreeCondition::kind && json["kind"] != SampleCondition::kind)
    throw Error(ErrorCode::bad_request, "The document has no outputs; give one from sample, graph or tree.");
  return reporting_damage([&] { return reading::read_outputs(json); });
}

}  // namespace otherwords

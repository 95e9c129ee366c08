#include "formats/document_json.h"

#include <nlohmann/json.hpp>

#include "formats/score_json.h"
#include "formats/tree_json.h"

namespace otherwords {

std::string_view program_version() { return OTHERWORDS_VERSION; }

Json document_json(const Document& document) {
  Json json{{"format", document_format},     {"kind", nullptr},
            {"version", program_version()},  {"request", Json::parse(document.request_json)},
            {"warnings", document.warnings}, {"conditions", Json::array()}};
  std::visit(
      [&]<typename Kind>(const std::vector<Kind>& conditions) {
        json["kind"] = Kind::kind;
        for (const Kind& condition : conditions) json["conditions"].push_back(condition_json(condition));
      },
      document.conditions);
  return json;
}

}  // namespace otherwords

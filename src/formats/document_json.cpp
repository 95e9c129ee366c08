#include "formats/document_json.h"

#include <nlohmann/json.hpp>

#include "formats/score_json.h"
#include "formats/tree_json.h"

namespace otherwords {

std::string_view program_version() { return OTHERWORDS_VERSION; }

std::string document_json(const Document& document) {
  std::string text;
  std::visit(
      [&]<typename Kind>(const std::vector<Kind>& conditions) {
        const Json head{{"format", document_format},
                        {"kind", Kind::kind},
                        {"version", program_version()},
                        {"request", Json::parse(document.request_json)},
                        {"warnings", document.warnings}};
        append_with_list(text, head, "conditions", conditions.size(),
                         [&](std::size_t i) { append_condition(text, conditions[i]); });
      },
      document.conditions);
  return text;
}

}  // namespace otherwords

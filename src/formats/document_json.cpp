#include "formats/document_json.h"

#include <nlohmann/json.hpp>
#include <type_traits>

#include "formats/answers_json.h"
#include "formats/findings_json.h"
#include "formats/samples_json.h"
#include "formats/score_json.h"
#include "formats/statistics_json.h"
#include "formats/tree_json.h"

namespace otherwords {

std::string_view program_version() { return OTHERWORDS_VERSION; }

std::string document_json(const Document& document) {
  std::string text;
  std::visit(
      [&]<typename Kind>(const std::vector<Kind>& conditions) {
        Json head{{"format", document_format},     {"kind", Kind::kind},
                  {"version", document.version},   {"request", Json::parse(document.request_json)},
                  {"complete", document.complete}, {"warnings", document.warnings}};
        if (Kind::kind == TreeCondition::kind) head.update(findings_json(document));
        if (document.graph) head.update(statistics_json(document.statistics));
        if (document.imported) head["imported"] = import_summary_json(*document.imported);
        append_with_list(text, head, "conditions", conditions.size(), [&](std::size_t i) {
          if constexpr (std::is_same_v<Kind, SampleCondition>) {
            append_condition(text, conditions[i],
                             document.statistics ? &document.statistics->diversities[i] : nullptr);
          } else {
            append_condition(text, conditions[i]);
          }
        });
      },
      document.conditions);
  if (document.graph) {
    text.back() = ',';
    append_graph(text += "\"graph\":", *document.graph);
    text += '}';
  }
  return text;
}

}  // namespace otherwords

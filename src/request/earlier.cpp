#include "request/earlier.h"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

namespace otherwords {

bool Sequel::take_earlier(Document& document, std::string_view kind) {
  if (!earlier && (resume || more > 0))
    throw Error(ErrorCode::bad_request, "There is no run to go on from; give its document as earlier.",
                "earlier");
  if (!earlier) return false;
  const std::string json = std::exchange(earlier, std::nullopt)->text;
  const std::string_view wanted = document.operation();
  concerning("earlier", [&] {
    if (document_kind(json) == kind) read_into(document, json);
    if (!document.all_conditions().empty() && document.operation() == wanted) return;
    throw Error(ErrorCode::bad_request,
                fmt::format("The earlier document was made by another command; give one from {}.", wanted));
  });
  return true;
}

void require_same_fields(const Fields& earlier, const Fields& now) {
  for (std::size_t i = 0; i < now.size(); ++i) {
    const std::string_view name = now[i].name;
    if (!now[i].recorded || now[i].is_analysis || name == "max_requests" ||
        value_json(now[i]) == value_json(earlier[i]))
      continue;
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The earlier document has another {0}; give the same {0}, or run without that document.",
                    name),
        name);
  }
}

bool is_same_model(const ModelReference& one, const ModelReference& other) {
  return one.id == other.id && one.revision == other.revision && one.engine == other.engine &&
         one.precision == other.precision;
}

bool is_same_condition(const Condition& one, const Condition& other) {
  const auto is_same = [](const Token& a, const Token& b) {
    return public_id(a.id) == public_id(b.id) && a.bytes == b.bytes;
  };
  return is_same_model(one.model, other.model) && one.label == other.label && one.prompt == other.prompt &&
         std::ranges::equal(one.prompt_tokens, other.prompt_tokens, is_same);
}

void refuse_changed_condition(const Condition& earlier) {
  throw Error(ErrorCode::bad_request,
              fmt::format("The model, tokens or settings of \"{}\" are no longer those of the earlier "
                          "document, so it cannot go on; run it afresh.",
                          shortened(earlier.label, 60)),
              "earlier");
}

}  // namespace otherwords

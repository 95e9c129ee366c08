#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "request/document.h"
#include "record/json.h"

namespace otherwords {

[[nodiscard]] std::string_view finish_name(Finish finish);
[[nodiscard]] Json finish_json(std::optional<Finish> finish);
[[nodiscard]] Json import_summary_json(const ImportSummary& summary);

void append_condition(std::string& text, const SampleCondition& condition,
                      const Diversity* diversity = nullptr);
void append_graph(std::string& text, const WordGraph& graph);

}  // namespace otherwords

#include "formats/document_csv.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/answers_csv.h"
#include "formats/samples_csv.h"
#include "formats/score_csv.h"
#include "formats/tree_csv.h"

namespace otherwords {
namespace {

void require_unit(std::string_view per, std::initializer_list<std::string_view> units) {
  if (per.empty() || std::ranges::count(units, per) > 0) return;
  throw Error(ErrorCode::bad_request,
              fmt::format("This document has no table with a row for each {}; choose {}.", per,
                          fmt::join(units, ", ")));
}

CsvWriter kind_csv(const std::vector<TreeCondition>& trees, const Document& document, std::string_view per) {
  if (!document.list_findings) require_unit(per, {"node"});
  require_unit(per, {"node", "match", "rank"});
  if (per == "rank") return coverage_csv(trees, document.list_findings->pools);
  return per == "match" ? matches_csv(trees) : tree_csv(trees);
}

CsvWriter kind_csv(const std::vector<ScoreCondition>& scores, const Document& /*document*/,
                   std::string_view per) {
  require_unit(per, {"text", "word", "token", "region"});
  if (per == "text") return score_csv(scores, ScoreUnit::text);
  if (per == "token") return score_csv(scores, ScoreUnit::token);
  const bool has_regions =
      std::ranges::any_of(scores, [](const ScoreCondition& each) { return each.region.has_value(); });
  return score_csv(scores,
                   per == "region" || (per.empty() && has_regions) ? ScoreUnit::region : ScoreUnit::word);
}

CsvWriter kind_csv(const std::vector<SampleCondition>& samples, const Document& document,
                   std::string_view per) {
  require_unit(per, {"output"});
  return samples_csv(samples, document.statistics);
}

CsvWriter kind_csv(const std::vector<AnswerCondition>& answers, const Document& /*document*/,
                   std::string_view per) {
  require_unit(per, {"answer", "form"});
  return per == "form" ? answer_forms_csv(answers) : answers_csv(answers);
}

}  // namespace

CsvWriter document_csv(const Document& document, std::string_view per) {
  return std::visit([&](const auto& conditions) { return kind_csv(conditions, document, per); },
                    document.conditions);
}

}  // namespace otherwords

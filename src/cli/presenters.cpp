#include "cli/presenters.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/samples_picture.h"
#include "cli/score_picture.h"
#include "cli/tree_picture.h"
#include "formats/samples_csv.h"
#include "formats/score_csv.h"
#include "formats/tree_csv.h"
#include "ops/score_operation.h"

namespace otherwords {
namespace {

Presenter tree_presenter() {
  using Trees = std::vector<TreeCondition>;
  return {.operation = "tree",
          .file_field = "prompt_file",
          .picture =
              [](const Document& document, const Request&, const Request&, const Terminal& terminal) {
                return draw_trees(std::get<Trees>(document.conditions), terminal);
              },
          .table = [](const Document& document, const Request&,
                      const Request&) { return tree_csv(std::get<Trees>(document.conditions)); }};
}

using Scores = std::vector<ScoreCondition>;

void check_score_settings(const Request& request, const Request& settings) {
  if (settings.text("per") == "region" && request.text("region_column").empty()) {
    throw Error(ErrorCode::bad_request,
                "There are no regions; give a table, and name their column with --region-column.");
  }
}

std::string score_table(const Document& document, const Request& request, const Request& settings) {
  const std::string per = settings.text("per");
  ScoreUnit unit =
      per == "word" || request.text("region_column").empty() ? ScoreUnit::word : ScoreUnit::region;
  if (per == "text") unit = ScoreUnit::text;
  if (per == "token") unit = ScoreUnit::token;
  return score_csv(std::get<Scores>(document.conditions), unit);
}

std::string score_picture(const Document& document, const Request& request, const Request& settings,
                          const Terminal& terminal) {
  if (settings.text("per").empty() && (request.text("table").empty() || request.flag("suggest"))) {
    return draw_scores(std::get<Scores>(document.conditions), marking_of(request), terminal);
  }
  const std::string table = score_table(document, request, settings);
  return terminal.interactive ? visible_lines(table) : table;
}

Presenter score_presenter() {
  return {
      .operation = "score",
      .file_field = "file",
      .fields = {{.name = "per",
                  .type = FieldType::choice,
                  .default_json = R"("")",
                  .choices = {"text", "word", "token", "region"},
                  .help =
                      "Give CSV in place of the picture, with a row for each of these. Unless you choose, a "
                      "table or a .csv file gives regions if there are any, else words."}},
      .check = check_score_settings,
      .picture = score_picture,
      .table = score_table};
}

Presenter samples_presenter(std::string_view operation, std::string_view file_field) {
  using Samples = std::vector<SampleCondition>;
  return {.operation = operation,
          .file_field = file_field,
          .picture =
              [](const Document& document, const Request&, const Request&, const Terminal& terminal) {
                const std::uint64_t seed = Json::parse(document.request_json)["seed"];
                return draw_samples(std::get<Samples>(document.conditions), *document.graph,
                                    document.imported ? std::nullopt : std::optional(seed), terminal);
              },
          .table = [](const Document& document, const Request&,
                      const Request&) { return samples_csv(std::get<Samples>(document.conditions)); }};
}

}  // namespace

const Presenter& presenter_for(std::string_view operation) {
  static const std::vector<Presenter> presenters{score_presenter(), tree_presenter(),
                                                 samples_presenter("sample", "prompt_file"),
                                                 samples_presenter("graph", "")};
  return *std::ranges::find(presenters, operation, &Presenter::operation);
}

}  // namespace otherwords

#include "cli/presenters.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "answers/picture.h"
#include "tree/findings_picture.h"
#include "samples/picture.h"
#include "score/picture.h"
#include "samples/statistics_picture.h"
#include "tree/picture.h"
#include "formats/document_csv.h"
#include "score/operation.h"

namespace otherwords {
namespace {

std::string shown_table(const Document& document, const Request& settings, const Terminal& terminal) {
  const std::string table = document_csv(document, settings.text("per")).content();
  return terminal.interactive ? visible_lines(table) : table;
}

Field per_field(std::vector<std::string_view> choices, std::string_view help) {
  return {.name = "per",
          .type = FieldType::choice,
          .default_json = R"("")",
          .choices = std::move(choices),
          .help = help};
}

using Trees = std::vector<TreeCondition>;

void check_tree_settings(const Request& request, const Request& settings) {
  if ((settings.text("per") == "match" || settings.text("per") == "rank") && request.value("list").empty()) {
    throw Error(ErrorCode::bad_request, "There are no matches to count; name a word list with --list.");
  }
}

std::string tree_picture(const Document& document, const Request& /*request*/, const Request& settings,
                         const Terminal& terminal) {
  if (!settings.text("per").empty()) return shown_table(document, settings, terminal);
  return draw_trees(std::get<Trees>(document.conditions), terminal) + draw_findings(document, terminal);
}

Presenter tree_presenter() {
  return {
      .operation = "tree",
      .file_field = "prompt_file",
      .fields = {per_field({"node", "match", "rank"},
                           "Give CSV in place of the picture, with a row for each node, each match of a "
                           "list, or each branch rank's coverage. A .csv file has nodes unless you choose.")},
      .check = check_tree_settings,
      .picture = tree_picture};
}

using Answers = std::vector<AnswerCondition>;

std::string answers_picture(const Document& document, const Request& /*request*/, const Request& settings,
                            const Terminal& terminal) {
  if (!settings.text("per").empty()) return shown_table(document, settings, terminal);
  const std::string order = settings.text("rank_by");
  const auto rank = order == "token" ? &AnswerRanks::per_token : &AnswerRanks::probability;
  return draw_answers(std::get<Answers>(document.conditions), order == "pmi" ? &AnswerRanks::pmi : rank,
                      terminal);
}

Presenter answers_presenter() {
  return {
      .operation = "answers",
      .file_field = "prompt_file",
      .fields =
          {{.name = "rank_by",
            .type = FieldType::choice,
            .default_json = R"("probability")",
            .choices = {"probability", "token", "pmi"},
            .help =
                "Order the picture by probability, by probability per token, or by domain-conditional PMI."},
           per_field({"answer", "form"},
                     "Give CSV in place of the picture, with a row for each of these. A .csv file has "
                     "answers unless you choose.")},
      .picture = answers_picture};
}

using Scores = std::vector<ScoreCondition>;

void check_score_settings(const Request& request, const Request& settings) {
  if (settings.text("per") == "region" && request.text("region_column").empty()) {
    throw Error(ErrorCode::bad_request,
                "There are no regions; give a table, and name their column with --region-column.");
  }
}

bool prints_csv(const Request& settings, bool has_table) {
  return has_table || !settings.text("per").empty();
}

// No CSV of scores has the alternatives, which would take most of the memory.
void drop_unused_alternatives(Json& request, const Request& settings) {
  if (settings.flag("json") || settings.flag("save")) return;
  if (request.contains("suggest") || request.contains("suggest_at")) return;
  const std::string output = settings.text("output");
  if (output.empty() ? prints_csv(settings, request.contains("table")) : output.ends_with(".csv"))
    request.emplace("top", 0);
}

std::string score_picture(const Document& document, const Request& request, const Request& settings,
                          const Terminal& terminal) {
  if (!prints_csv(settings, !request.text("table").empty() && !request.flag("suggest"))) {
    const auto& conditions = std::get<Scores>(document.conditions);
    return draw_scores(conditions, marking_of(request, conditions), terminal);
  }
  return shown_table(document, settings, terminal);
}

Presenter score_presenter() {
  return {.operation = "score",
          .file_field = "file",
          .fields = {per_field({"text", "word", "token", "region"},
                               "Give CSV in place of the picture, with a row for each of these. Unless you "
                               "choose, a table or a .csv file gives regions if there are any, else words.")},
          .economize = drop_unused_alternatives,
          .check = check_score_settings,
          .picture = score_picture};
}

Presenter samples_presenter(std::string_view operation, std::string_view file_field) {
  using Samples = std::vector<SampleCondition>;
  return {.operation = operation,
          .file_field = file_field,
          .picture = [](const Document& document, const Request& request, const Request& settings,
                        const Terminal& terminal) {
            if (settings.has("per") && !settings.text("per").empty())
              return shown_table(document, settings, terminal);
            const auto seed = document.imported || request.value("seed").is_null()
                                  ? std::nullopt
                                  : std::optional(request.large_integer("seed"));
            const auto& conditions = std::get<Samples>(document.conditions);
            return draw_samples(conditions, *document.graph, seed, terminal) +
                   (document.statistics ? draw_statistics(conditions, *document.statistics, terminal) : "");
          }};
}

}  // namespace

const Presenter& presenter_for(std::string_view operation) {
  static const std::vector<Presenter> presenters{score_presenter(), tree_presenter(),
                                                 samples_presenter("sample", "prompt_file"),
                                                 samples_presenter("graph", ""), answers_presenter()};
  return *std::ranges::find(presenters, operation, &Presenter::operation);
}

}  // namespace otherwords

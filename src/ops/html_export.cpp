#include "ops/export.h"

#include <optional>
#include <set>

#include "study/views.h"

namespace otherwords {
namespace {

std::string fill_viewer(std::string_view viewer, std::string_view data_json) {
  const std::optional<std::string_view> place = find_viewer_data(viewer);
  if (!place)
    throw Error(ErrorCode::failed, "This build lacks the page for HTML files; build it with ./run build.");
  const std::size_t begin = place->begin() - viewer.begin();
  std::string page(viewer.substr(0, begin));
  // Only `<` can end the element or begin a comment, and JSON has it only within strings.
  for (const char c : data_json) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
  return page.append(viewer.substr(begin + place->size()));
}

ViewerData viewer_data(const PageExport& asked, const Document& shared) {
  ViewerData data{.view = asked.view, .settings = asked.options->settings()};
  std::vector<std::string> told = data.settings;
  if (!asked.options->width.empty()) told.push_back("width=" + asked.options->width);
  data.command = shell_command(operation_named(shared.operation()), shared.request, told);
  return data;
}

std::vector<std::string> all_columns(const Document& document) {
  std::set<std::string> names;
  for (const Condition* condition : document.all_conditions()) {
    for (const auto& [name, value] : condition->values) names.insert(name);
  }
  return {names.begin(), names.end()};
}

}  // namespace

std::string export_html(const PageExport& asked, const RunContext& context) {
  const std::unique_ptr<Document> shared = shareable(*asked.document, asked.options->keep_column);
  ViewerData data = viewer_data(asked, *shared);
  data.graphs = asked.document->other_graphs(context, path_shortener(*asked.document));
  data.document = {record_json(*shared)};
  return fill_viewer(asked.viewer.page, record_json(data));
}

std::string export_figure(const PageExport& asked, std::string_view format, const Monitor& monitor) {
  check_figure(*asked.options);
  ViewerData data = viewer_data(asked, *shareable(*asked.document, {}));
  // Any column of a table may label a plot, as in the page. The file gets only what is drawn.
  const bool has_table = asked.document->operation() == "score";
  data.document = {record_json(
      *shareable(*asked.document, has_table ? all_columns(*asked.document) : asked.options->keep_column))};
  return draw_figure({fill_viewer(asked.viewer.page, record_json(data)), asked.viewer.print_fonts, format,
                      asked.options->width},
                     monitor);
}

std::string export_latex(const Document& document, std::string_view per) {
  if (document.studies.empty()) {
    throw Error(
        ErrorCode::bad_request,
        "A LaTeX table is of a study, and this result has none; run it with --study on, or write a figure.");
  }
  if (!per.empty() && per != "cell" && per != "effect")
    throw Error(ErrorCode::bad_request, "A LaTeX table has cells or effects; give one of those as --per.",
                "per");
  return latex_tables(shareable(document, {})->studies, {.cells = per != "effect", .effects = per != "cell"});
}

}  // namespace otherwords

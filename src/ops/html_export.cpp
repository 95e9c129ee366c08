#include "ops/export.h"

#include <optional>

namespace otherwords {
namespace {

// Nothing unless `file` is a viewer.
std::optional<std::string_view> find_viewer_data(std::string_view file) {
  constexpr std::string_view opening = R"(<script id="otherwords-data" type="application/json">)";
  const std::size_t element = file.starts_with('<') ? file.find(opening) : std::string_view::npos;
  if (element == std::string_view::npos) return std::nullopt;
  const std::string_view rest = file.substr(element + opening.size());
  return rest.substr(0, rest.find('<'));
}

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

}  // namespace

std::string export_html(const Document& document, std::span<const std::string> kept_columns,
                        const JsonText& view, std::string_view viewer, const RunContext& context) {
  const std::unique_ptr<Document> shared = shareable(document, kept_columns);
  return fill_viewer(
      viewer, record_json(ViewerData{shell_command(operation_named(shared->operation()), shared->request),
                                     view,
                                     document.other_graphs(context, path_shortener(document)),
                                     {record_json(*shared)}}));
}

std::string document_in_file(std::string_view file) {
  const std::optional<std::string_view> embedded = find_viewer_data(file);
  check_json(embedded.value_or(file), "The document");
  const std::string_view inner = embedded ? find_member(members_of(*embedded), "document") : "";
  return std::string(inner.empty() ? embedded.value_or(file) : inner);
}

}  // namespace otherwords

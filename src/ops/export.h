#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ops/figure.h"
#include "ops/operations.h"

// A document on its way to other people: as a command, a trimmed copy or a page of its own.
namespace otherwords {

struct ExportOptions : FigureOptions {
  bool excel = false;
  std::vector<std::string> keep_column;

  Fields export_fields() {
    return figure_fields() +
           Fields{
               option(
                   &excel,
                   {.name = "excel",
                    .help = "Begin a CSV file with a byte order mark, without which Excel garbles accents."}),
               option(&keep_column,
                      {.name = "keep_column",
                       .help = "Put this column of your table into an HTML file, which otherwise "
                               "has only those that the run used."})};
  }
};

// The document as others may see it: without the columns and groups of the user's files that the run did not
// use, unless they are among `kept_columns`, and without the folders that lead to files and models. It
// replays as before.
[[nodiscard]] std::unique_ptr<Document> shareable(const Document& document,
                                                  std::span<const std::string> kept_columns);
// How that shortens the document's paths.
[[nodiscard]] ShortenPaths path_shortener(const Document& document);

// The command that makes this request, for bash or zsh. It is one line with no control character, so pasting
// it runs nothing, and it has only the options that are not at their defaults. The picture's `settings` are
// each NAME=VALUE.
[[nodiscard]] std::string shell_command(const Operation& operation, const JsonText& request,
                                        std::span<const std::string> settings);

struct ViewerData {
  std::string command;
  JsonText view;
  std::vector<JsonText> graphs;
  JsonText document;
  std::vector<std::string> settings;

  void visit_fields(FieldVisitor& field) {
    field.record("ViewerData", "What an exported HTML file holds.");
    field("command", command, "The command that makes the document.");
    field.json("view", view, "");
    field.json("graphs", graphs, "WordGraph", "Of samples: the same outputs at other merge levels.");
    field.json("document", document, "Document");
    field.optional("settings", settings, "Of the picture's controls, each as NAME=VALUE.");
  }
};

// The parts of the built page that exports need.
struct ViewerFiles {
  std::string_view page;
  std::string_view print_fonts;
};

struct PageExport {
  const Document* document = nullptr;
  const ExportOptions* options = nullptr;
  JsonText view{"{}"};
  ViewerFiles viewer;
};

// The viewer with the shareable document in it, as ViewerData in a script element that is never run.
[[nodiscard]] std::string export_html(const PageExport& asked, const RunContext& context);

// The picture that such a page opens with, as svg, png or pdf.
[[nodiscard]] std::string export_figure(const PageExport& asked, std::string_view format,
                                        const Monitor& monitor);

// Its studies' tables. `per` is cell or effect, or empty for both.
[[nodiscard]] std::string export_latex(const Document& document, std::string_view per);

}  // namespace otherwords

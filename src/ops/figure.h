#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "request/field.h"

// The page's own pictures as files. An installed Chrome or Chromium opens the exported page and draws them.
namespace otherwords {

struct FigureOptions {
  std::string width;
  std::string layout;
  std::string measure;
  std::string detail;
  std::vector<std::string> select;
  std::vector<std::string> set;

  Fields figure_fields() {
    return {
        option(&width, {.name = "width",
                        .takes_number = true,
                        .help = "A figure's width, in pixels or as 8.5cm, 85mm, 3.3in or 240pt. With a unit, "
                                "its smallest words are set at 7 points."}),
        option(&layout, {.name = "layout",
                         .help = "Which picture to draw. Of a text: text, plot or corrections. Of trees: "
                                 "stacked or side-by-side. Of samples: flow, force, outline or list. Of a "
                                 "study: means, items or table."}),
        option(&measure, {.name = "measure",
                          .help = "What the picture shows: a text's measure, the one that answers are ranked "
                                  "by, or the title of one of several studies."}),
        option(&detail, {.name = "detail",
                         .takes_number = true,
                         .help = "The step of the picture's Detail control, from 1, or most. For an outline "
                                 "or answers, it is the number of rows."}),
        option(&select, {.name = "select",
                         .takes_number = true,
                         .help = "What is selected in the picture: a branch, word, passage, answer or "
                                 "region by its text, or a table's row by its number."}),
        option(&set, {.name = "set",
                      .help = "Another of the picture's controls, as in colour=outcome or threshold=3."})};
  }

  // All but the width as NAME=VALUE, in the order in which the page applies them.
  [[nodiscard]] std::vector<std::string> settings() const;
};

[[nodiscard]] inline bool is_figure_format(std::string_view format) {
  return format == "svg" || format == "png" || format == "pdf";
}

// Refuses a bad width, or a machine with no browser, so that no run is wasted.
void check_figure(const FigureOptions& options);

struct FigureJob {
  std::string_view page;  // As `export_html` gives it.
  std::string_view print_fonts;
  std::string_view format;
  std::string_view width;
};

[[nodiscard]] std::string draw_figure(const FigureJob& job, const Monitor& monitor);

}  // namespace otherwords

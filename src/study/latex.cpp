#include "study/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "study/wording.h"
#include "text/visible.h"

namespace otherwords {
namespace {

// What TeX would obey, and the signs of our own that pdfLaTeX has no glyph for.
constexpr auto latex_spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\\", R"(\textbackslash{})"},
    {"{", R"(\{)"},
    {"}", R"(\})"},
    {"$", R"(\$)"},
    {"&", R"(\&)"},
    {"#", R"(\#)"},
    {"%", R"(\%)"},
    {"_", R"(\_)"},
    {"^", R"(\textasciicircum{})"},
    {"~", R"(\textasciitilde{})"},
    {"<", R"(\textless{})"},
    {">", R"(\textgreater{})"},
    {"|", R"(\textbar{})"},
    {"`", R"(\textasciigrave{})"},
    {"\"", R"(\texttt{\char34})"},
    {"--", "-{}-{}"},
    {"−", "$-$"},
    {"₂", "$_2$"},
    {"≤", R"($\leq$)"},
    {"≥", R"($\geq$)"},
    {"⏎", R"($\hookleftarrow$)"},
    {"⇥", R"($\rightarrow$)"},
    {"␣", R"(\textvisiblespace{})"},
});

std::string escaped(std::string_view raw) {
  const std::string visible = make_visible(raw);
  std::string latex;
  for (std::string_view rest = visible; !rest.empty();) {
    const auto* known =
        std::ranges::find_if(latex_spellings, [&](const auto& each) { return rest.starts_with(each.first); });
    const bool is_plain = known == latex_spellings.end();
    latex += is_plain ? rest.substr(0, 1) : known->second;
    rest.remove_prefix(is_plain ? 1 : known->first.size());
  }
  return latex;
}

using LatexRows = std::vector<std::vector<std::string>>;

constexpr int label_characters = 28;

std::string latex_row(const std::vector<std::string>& row, bool wraps) {
  // The braces keep the line break before them from taking [ or * as its own.
  std::string latex = fmt::format("{}{{{}}}", wraps ? "\\raggedright " : "", escaped(row[0]));
  for (const std::string& cell : std::span(row).subspan(1))
    latex += " & " + (cell.empty() ? "--" : escaped(cell));
  return latex + " \\\\\n";
}

// The first row has the heads. Long labels wrap and many rows go on in further floats, so that all stays on
// the page.
std::string latex_table(const std::string& caption, const LatexRows& rows) {
  constexpr int most_lines = 40;
  const bool wraps =
      std::ranges::any_of(rows, [](const auto& row) { return display_width(row[0]) > label_characters; });
  std::string latex;
  for (std::size_t next = 1; next < rows.size();) {
    latex += fmt::format(
        "\n\\begin{{table}}\n\\centering\\small\\setlength{{\\tabcolsep}}{{4pt}}\n{}\n"
        "\\begin{{tabular}}{{@{{}}{}{}@{{}}}}\n\\toprule\n{}\\midrule\n",
        next == 1 ? fmt::format("\\caption{{{}}}", escaped(caption))
                  : R"(\addtocounter{table}{-1}\caption{Continued.})",
        wraps ? "p{0.42\\linewidth}" : "l", std::string(rows[0].size() - 1, 'r'), latex_row(rows[0], false));
    for (int lines = 0; next < rows.size() && lines < most_lines; ++next) {
      latex += latex_row(rows[next], wraps);
      lines += 1 + (wraps ? display_width(rows[next][0]) / (label_characters - 6) : 0);
    }
    latex += "\\bottomrule\n\\end{tabular}\n\\end{table}\n";
  }
  return latex;
}

std::string latex_cells(const Study& study) {
  const MeasureUnit unit = study.measure.unit;
  LatexRows rows{{"", unit == MeasureUnit::share ? "Mean, %" : "Mean", "95% interval", "Items"}};
  const auto add = [&](std::span<const Cell> cells, std::string_view lead) {
    for (const Cell& cell : cells) {
      rows.push_back({fmt::format("{}{}", cell.levels.empty() ? "" : lead, cell.label),
                      cell.mean ? difference_text(*cell.mean, unit) : "",
                      interval_text(cell.low, cell.high, unit),
                      fmt::to_string(fmt::group_digits(cell.values.size()))});
    }
  };
  add(study.cells, "");
  if (study.overall) add(study.overall->cells, "all items · ");
  return latex_table(fmt::format("{}. {} {}", study.measure.title, study.measure.meaning, study.method),
                     rows);
}

template <typename Own>
void add_estimates(LatexRows& rows, const std::vector<Own>& estimates, MeasureUnit unit) {
  for (const Estimate& each : estimates) {
    rows.push_back({each.label, difference_text(each.estimate, unit),
                    interval_text(each.low, each.high, unit), each.p_adjusted ? p_text(*each.p_adjusted) : "",
                    fmt::to_string(fmt::group_digits(each.items))});
  }
}

std::string latex_effects(const Study& study) {
  const MeasureUnit unit = study.measure.unit;
  LatexRows differences{{"", "Estimate", "95% interval", "Adjusted p", "Items"}};
  add_estimates(differences, study.effects, unit);
  if (study.overall) add_estimates(differences, study.overall->effects, unit);
  add_estimates(differences, study.interactions, unit);
  LatexRows correlations{{"", "r", "95% interval", "Adjusted p", "Items"}};
  add_estimates(correlations, study.correlations, MeasureUnit::number);

  const std::string in_unit = unit == MeasureUnit::number ? "" : fmt::format(", in{}", difference_unit(unit));
  return latex_table(fmt::format("{}: differences{}. {}", study.measure.title, in_unit, study.method),
                     differences) +
         latex_table(fmt::format("{}: correlations. {}", study.measure.title, study.method), correlations);
}

}  // namespace

std::string latex_tables(std::span<const Study> studies, LatexParts parts) {
  std::string latex = "% Needs \\usepackage{booktabs}.\n";
  for (const Study& study : studies) {
    if (parts.cells) latex += latex_cells(study);
    if (parts.effects) latex += latex_effects(study);
  }
  return latex;
}

}  // namespace otherwords

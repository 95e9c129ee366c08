#include "ops/figure.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "ops/browser.h"
#include "text/visible.h"

namespace otherwords {
namespace {

// As the viewer takes it, in CSS pixels. Null leaves the width to the view.
Json size_of(std::string_view width) {
  if (width.empty()) return nullptr;
  constexpr double narrowest_pixels = 280;
  constexpr double widest_pixels = 8000;
  // The page's smallest words have 12 pixels, and publishers ask for 7 points.
  constexpr double laid_out_per_point = 12.0 / 7;
  constexpr double pixels_per_point = 96.0 / 72;
  const std::map<std::string_view, double> points{
      {"pt", 1}, {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}};

  double number = 0;
  const std::string_view unit(std::from_chars(width.data(), width.data() + width.size(), number).ptr,
                              width.data() + width.size());
  const auto physical = points.find(unit);
  const bool has_length = physical != points.end();
  const double laid_out = has_length ? number * physical->second * laid_out_per_point : number;
  const bool is_in_range = laid_out >= narrowest_pixels && laid_out <= widest_pixels;
  if (!is_in_range || !(has_length || unit.empty() || unit == "px")) {
    throw Error(ErrorCode::bad_request,
                fmt::format("A figure cannot be {} wide; give {} to {} pixels, or 6cm to 160cm, also as mm, "
                            "in or pt.",
                            make_visible(width), narrowest_pixels, widest_pixels),
                "width");
  }
  return {{"laidOut", std::floor(laid_out)},
          {"shown", has_length ? number * physical->second * pixels_per_point : number}};
}

}  // namespace

std::vector<std::string> FigureOptions::settings() const {
  std::vector<std::string> all;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) all.push_back(fmt::format("{}={}", name, value));
  };
  add("layout", layout);
  add("measure", measure);
  for (const std::string& each : set) {
    if (each.find('=') == std::string::npos)
      throw Error(ErrorCode::bad_request,
                  fmt::format("The setting {0} has no value; write {0}=VALUE.", make_visible(each)), "set");
    all.push_back(each);
  }
  // A selection changes which steps of detail there are.
  for (const std::string& each : select) add("select", each);
  add("detail", detail);
  return all;
}

void check_figure(const FigureOptions& options) {
  std::ignore = size_of(options.width);
  std::ignore = options.settings();
  std::ignore = find_browser();
}

std::string draw_figure(const FigureJob& job, const Monitor& monitor) {
  const Json asked = {{"format", job.format},
                      {"size", size_of(job.width)},
                      {"fonts", job.format == "pdf" ? job.print_fonts : ""}};
  Browser browser(monitor);
  browser.open(job.page);
  const Json drawn = browser.evaluate(fmt::format("otherwordsFigure({})", write_json(asked)));
  if (drawn.contains("problem"))
    throw Error(ErrorCode::bad_request, make_visible(drawn["problem"].get<std::string>()));
  return job.format == "pdf" ? browser.print() : from_base64(drawn["base64"].get<std::string>());
}

}  // namespace otherwords

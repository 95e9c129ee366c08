#include "cli/settings.h"

#include <fmt/format.h>

#include <filesystem>

#include "cli/status_line.h"
#include "cli/user_files.h"
#include "core/utf8.h"
#include "engine/kernels/parallel.h"
#include "ops/export.h"
#include "ops/operations.h"
#include "ops/saved_runs.h"
#include "server/page_files.h"
#include "text/letter_case.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string file_content(const Document& document, const OutputSettings& settings, RunContext& context) {
  const std::string format = settings.format();
  if (format == "csv") return document_table(document, settings.view.per).file(settings.excel);
  if (format == "txt") return document.plain_text(settings.view).value_or("");
  if (format == "tex") return export_latex(document, settings.view.per);
  const std::string& rank = settings.view.rank_by;
  const JsonText view{
      rank == "auto" ? "{}"
                     : fmt::format(R"({{"answers":{{"rank":"{}"}}}})", rank == "token" ? "per_token" : rank)};
  const PageExport page{&document, &settings, view, viewer_files()};
  // What a stopped run had is still drawn.
  if (format != "html")
    return export_figure(page, format, context.was_cut_short() ? Monitor() : context.monitor);
  const StatusLine status(context);
  return export_html(page, context);
}

// Whether a picture has a setting shows only after the run, which may have been long or paid for.
std::string content_or_rescue(const Document& document, const OutputSettings& settings, RunContext& context) {
  try {
    return file_content(document, settings, context);
  } catch (const Error&) {
    if (settings.is_of_new_run && !settings.save &&
        (is_figure_format(settings.format()) || settings.format() == "tex")) {
      fmt::print(stderr, "The result is kept in the history; write it with: otherwords show {} -o FILE\n",
                 save_document(document).id);
    }
    throw;
  }
}

// A run that was cut short replaces no file.
std::string free_name_beside(const std::filesystem::path& path) {
  std::filesystem::path free = path;
  for (int tries = 1; std::filesystem::is_regular_file(free); ++tries) {
    free = path;
    free.replace_extension(
        fmt::format(".partial{}{}", tries == 1 ? "" : fmt::format("-{}", tries), path.extension().string()));
  }
  if (free != path)
    fmt::print(stderr, "{} stays as it was, and the unfinished result is in {}\n",
               make_visible(path.string()), make_visible(free.string()));
  return free;
}

void write_result(const Document& document, const OutputSettings& settings, RunContext& context) {
  const auto write_document = [&](const TextSink& sink) {
    write_record_json(document, sink);
    sink("\n");
  };
  const auto path = [&] {
    return context.was_cut_short() ? free_name_beside(settings.output) : settings.output;
  };
  if (settings.format() == "json") {
    write_file_in_pieces(path(), write_document);
  } else if (!settings.output.empty()) {
    const std::string content = content_or_rescue(document, settings, context);
    write_file(path(), content);
  }
  if (settings.json) write_document(write_standard_output);
  if (settings.json || (settings.has_destination() && !settings.view.diff)) return;
  const Terminal terminal = Terminal::of(stdout);
  if (const auto picture =
          settings.view.per.empty() ? document_picture(document, settings.view, terminal) : std::nullopt)
    return write_standard_output(*picture);
  const std::string table = document_table(document, settings.view.per).text();
  write_standard_output(terminal.interactive ? visible_lines(table) : table);
}

}  // namespace

PoolOptions EngineSettings::apply_engine_settings() const {
  if (threads > 0) set_thread_count(threads);
  PoolOptions options{.hub = {.offline = offline}};
  if (memory_gb > 0) options.budget_bytes = static_cast<std::uint64_t>(memory_gb * 1e9);
  return options;
}

std::string OutputSettings::format() const {
  const std::size_t point = output.rfind('.');
  return point == std::string::npos ? "" : in_lower_case(decode_lossily(output.substr(point + 1)));
}

void OutputSettings::check_output(bool has_plain_text) const {
  if (output.empty()) return;
  const std::string asked = format();
  if (is_figure_format(asked)) {
    check_figure(*this);
  } else if (!(has_plain_text && asked == "txt") && asked != "json" && asked != "csv" && asked != "html" &&
             asked != "tex") {
    throw Error(
        ErrorCode::bad_request,
        fmt::format(
            "The format of {} is unknown; end its name in .json, .csv, .html, .svg, .png, .pdf or .tex.",
            output));
  }
  check_writable(output);
}

void save_in_history(const Document& document) {
  fmt::print(stderr, "Saved in the history as {}\n", save_document(document).id);
}

void OutputSettings::write_document(const Document& document, RunContext& context) const {
  // The history comes first, since a closed pipe ends the program. If it is full, the result is still
  // written.
  try {
    if (save) save_in_history(document);
  } catch (const Error&) {
    write_result(document, *this, context);
    throw;
  }
  write_result(document, *this, context);
}

}  // namespace otherwords

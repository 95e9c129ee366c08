#include "cli/settings.h"

#include <fmt/format.h>

#include <filesystem>

#include "cli/status_line.h"
#include "cli/user_files.h"
#include "engine/kernels/parallel.h"
#include "ops/export.h"
#include "ops/operations.h"
#include "ops/saved_runs.h"
#include "server/page_files.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string file_content(const Document& document, const std::string& path, const OutputSettings& settings,
                         RunContext& context) {
  if (path.ends_with(".csv")) return document_table(document, settings.view.per).file(settings.excel);
  if (path.ends_with(".txt")) return document.plain_text(settings.view).value_or("");
  if (path.ends_with(".json")) return record_json(document) + "\n";
  const StatusLine status(context);
  return export_html(document, settings.keep_column, {"{}"}, viewer_page(), context);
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
  if (const std::string& path = settings.output; !path.empty()) {
    const std::string content = file_content(document, path, settings, context);
    write_file(context.was_cut_short() ? free_name_beside(path) : path, content);
  }
  if (settings.json) write_standard_output(record_json(document) + "\n");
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

void OutputSettings::check_output(bool has_plain_text) const {
  const std::string& path = output;
  if (path.empty()) return;
  if (path.ends_with(".svg") || path.ends_with(".png") || path.ends_with(".pdf")) {
    throw Error(ErrorCode::bad_request,
                "Figures are laid out in a browser; write an .html file, open it, and choose Export for SVG "
                "or PNG.");
  }
  if (!(has_plain_text && path.ends_with(".txt")) && !path.ends_with(".json") && !path.ends_with(".csv") &&
      !path.ends_with(".html")) {
    throw Error(ErrorCode::bad_request,
                fmt::format("The format of {} is unknown; end its name in .json, .csv or .html.", path));
  }
  check_writable(path);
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

#include "tables/user_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/utf8.h"
#include "tables/archives.h"
#include "tables/json_values.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "text/visible.h"

namespace otherwords {
namespace {

bridge::Decoded decode(std::string_view bytes, const std::string& encoding) {
  try {
    return bridge::decode_text(as_slice(bytes), encoding.empty() ? "utf-8" : encoding);
  } catch (const std::exception&) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format(
            "There is no encoding {}; give one such as windows-1252, macintosh, shift_jis or utf-16le.",
            cells::shown(encoding)),
        "encoding");
  }
}

// Each option shows the place that was not understood, as that encoding would have it.
[[noreturn]] void ask_for_encoding(const std::string& cause, const std::string& remedy,
                                   std::string_view bytes, std::initializer_list<const char*> encodings) {
  std::vector<Choices::Option> options;
  for (const char* encoding : encodings)
    options.push_back(
        {.value = encoding,
         .example = cells::first_lines(std::string(decode(bytes.substr(0, 1000), encoding).text))});
  ask("encoding", cause, remedy, std::move(options));
}

std::string decoded(const std::string& name, std::string_view bytes, const std::string& encoding) {
  const bridge::Decoded found = decode(bytes, encoding);
  const std::string_view text(found.text.data(), found.text.size());
  if (text.find('\0') != std::string_view::npos) {
    ask_for_encoding(fmt::format("{} has zero bytes, as UTF-16 and binary files do", name),
                     "save it as UTF-8 text, or give --encoding utf-16le", bytes, {"utf-16le", "utf-16be"});
  }
  if (!found.is_damaged) return std::string(text);
  const auto line = 1 + std::ranges::count(text.substr(0, text.find("\uFFFD")), '\n');
  if (std::string(found.encoding) != "UTF-8" || unfinished_tail_bytes(bytes) > 1) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} is not {} on line {}; check its encoding, and that it is not cut off.", name,
                            std::string(found.encoding), line),
                "encoding");
  }
  ask_for_encoding(fmt::format("{} is not UTF-8 on line {}", name, line),
                   "save it as UTF-8, which in Excel is \"CSV UTF-8\", or name its encoding, as in "
                   "--encoding windows-1252 for Excel's plain CSV",
                   bytes.substr(bytes.rfind('\n', find_invalid_utf8(bytes).value_or(0)) + 1),
                   {"windows-1252", "macintosh", "windows-1251", "shift_jis", "gbk", "euc-kr"});
}

// So that the text does not depend on the editor that saved it. An old Mac's only line break is CR.
void use_line_feeds(std::string& text) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
  }
  text.resize(kept);
}

std::string unpacked_text(const std::string& name, std::string_view bytes, const FileOptions& options) {
  if (bytes.starts_with("PAR1") && bytes.ends_with("PAR1")) {
    throw Error(ErrorCode::unsupported, fmt::format("{} is a Parquet file; save it as CSV, or give "
                                                    "pandas.read_parquet(PATH) to otherwords in Python.",
                                                    name));
  }
  if (!bytes.starts_with("PK\3\4") && !bytes.starts_with("\xD0\xCF\x11\xE0"))
    return decoded(name, bytes, options.encoding);
  if (options.use != FileUse::prose) return text_of_archive(name, bytes, options);
  throw Error(ErrorCode::bad_request, fmt::format("{} is a zip file or a workbook, as .docx and .xlsx are; "
                                                  "save it as CSV or text, or give it where a table goes.",
                                                  name));
}

std::string entries_of(const std::string& name, const std::string& text, const FileOptions& options) {
  constexpr std::size_t most_entries = 100'000;
  const Table table = read_table(text, most_entries, {.header = options.header});
  if (table.columns.size() > 1) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format(
            "The word list {} has several columns; keep one entry on each line, with | between its forms.",
            name));
  }
  std::string lines;
  for (const TableRow& row : table.rows) {
    const std::string& entry = row.cells.front();
    lines += entry.find_first_of(",;\t") == std::string::npos || entry.starts_with("# ")
                 ? entry + "\n"
                 : fmt::format("\"{}\"\n", entry);
  }
  return lines;
}

}  // namespace

std::string text_of_file(const std::string& name, std::string_view bytes, const FileOptions& options) {
  const std::string shown = make_visible(name);
  require_file_size(shown, bytes.size(), options.most_bytes);
  std::string text = bytes.starts_with("\x1F\x8B")
                         ? unpacked_text(shown, without_gzip(shown, bytes, options.most_bytes), options)
                         : unpacked_text(shown, bytes, options);
  use_line_feeds(text);
  // One line is a row of entries, and typed lists have no header.
  const bool has_rows = cells::trimmed(text).find('\n') != std::string_view::npos;
  if (options.use == FileUse::list &&
      (looks_like_json(text) || (has_rows && (names_a_spreadsheet(name) || options.header == "yes"))))
    return entries_of(shown, text, options);
  return text;
}

bool has_ending(std::string_view name, std::initializer_list<std::string_view> endings) {
  std::string plain = cells::folded(name);
  if (plain.ends_with(".gz")) plain.resize(plain.size() - 3);
  return std::ranges::any_of(endings, [&](std::string_view ending) { return plain.ends_with(ending); });
}

bool names_a_spreadsheet(std::string_view name) {
  return has_ending(name, {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"});
}

}  // namespace otherwords

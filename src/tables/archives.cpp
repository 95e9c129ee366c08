#include "tables/archives.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "tables/json_values.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

// A workbook's XML is many times the size of its text.
constexpr std::size_t most_archive_bytes = 200'000'000;

std::string_view text_of(const rust::Vec<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void require_unpacked_size(const std::string& name, std::size_t bytes, std::size_t most_bytes) {
  if (bytes > most_bytes)
    throw Error(ErrorCode::too_large,
                fmt::format("{} unpacks to more than the limit of {} MB; give a part of it.", name,
                            most_bytes / 1'000'000));
}

[[noreturn]] void refuse_broken(const std::string& name, std::string_view place, std::string_view cause) {
  throw Error(ErrorCode::bad_request,
              fmt::format("{} is damaged or cut off {} ({}); copy or save it again.", name, place, cause));
}

rust::Vec<bridge::Unpacked> members_of_zip(const std::string& name, std::string_view bytes) {
  rust::Vec<bridge::Unpacked> members;
  try {
    members = bridge::unzip(as_slice(bytes), most_archive_bytes);
  } catch (const std::exception& error) {
    refuse_broken(name, fmt::format("in its list of contents, which should end at byte {}", bytes.size()),
                  error.what());
  }
  std::size_t total = 0;
  for (const bridge::Unpacked& member : members) {
    require_unpacked_size(name, total += member.bytes.size(), most_archive_bytes);
    if (!member.failure.empty())
      refuse_broken(name, "in " + cells::shown(std::string(member.name)), std::string(member.failure));
  }
  return members;
}

// Inspect keeps its log's head in header.json, or while it runs in the journal, and each sample in a member.
std::optional<std::string> inspect_log(const std::string& name, const rust::Vec<bridge::Unpacked>& members) {
  const auto object_in = [&](const bridge::Unpacked& member) {
    std::string json(cells::trimmed(text_of(member.bytes)));
    repair_json(json);
    check_json(json, fmt::format("In {}, {}", name, cells::shown(std::string(member.name))));
    // With a sample on each line, an output's line is its sample's number.
    std::erase_if(json, [](char c) { return c == '\n' || c == '\r'; });
    return json;
  };
  std::string head;
  for (const char* wanted : {"_journal/start.json", "header.json"}) {
    for (const bridge::Unpacked& member : members)
      if (std::string(member.name) == wanted) head = object_in(member);
  }
  if (find_member(members_of(head), "eval").empty()) return std::nullopt;
  std::string log = head.substr(0, head.size() - 1) + R"(,"samples":[)";
  for (const bridge::Unpacked& member : members) {
    const std::string path(member.name);
    if (path.starts_with("samples/") && path.ends_with(".json"))
      log += (log.ends_with('[') ? "" : ",\n") + object_in(member);
  }
  return log + "]}";
}

// In OpenDocument one element may stand for a million rows or cells, and the library would make them all.
// Empty ones at the end of a row or a sheet, which every such file has, cost nothing.
void require_repeats_within(const std::string& name, std::string_view xml, std::size_t most_bytes) {
  const auto repeats = [](std::string_view tag) {
    const std::size_t at = tag.find("-repeated=");
    return at == std::string_view::npos
               ? 1
               : std::max(1.0, std::strtod(std::string(tag.substr(at + 11, 20)).c_str(), nullptr));
  };
  double rows = 0;
  double row_repeats = 1;
  double columns = 0;
  double widest = 0;
  double bytes = 0;
  for (std::size_t at = 0; (at = xml.find("<table:", at)) != std::string_view::npos; ++at) {
    const std::string_view element = xml.substr(at, xml.find("<table:", at + 1) - at);
    const std::string_view tag = element.substr(0, element.find('>'));
    if (tag.starts_with("<table:table ")) rows = widest = 0;
    if (tag.starts_with("<table:table-row")) {
      row_repeats = repeats(tag);
      rows += row_repeats;
      columns = 0;
    }
    if (tag.find("table-cell") == std::string_view::npos) continue;
    columns += repeats(tag);
    if (tag.find("value-type") == std::string_view::npos) continue;
    widest = std::max(widest, columns);
    bytes += (row_repeats * repeats(tag) - 1) * static_cast<double>(element.size());
    require_cell_count(static_cast<std::size_t>(std::min(rows, 1e9)),
                       static_cast<std::size_t>(std::min(widest, 1e9)));
    require_unpacked_size(name, static_cast<std::size_t>(std::min(bytes, 1e12)), most_bytes);
  }
}

// Every row stays on its line, unless a cell above it has a line break.
std::string sheet_as_csv(const std::string& name, const bridge::Sheet& sheet) {
  std::uint32_t first = UINT32_MAX;
  std::uint32_t last = 0;
  for (const bridge::SheetCell& cell : sheet.cells) {
    first = std::min(first, cell.column);
    last = std::max(last, cell.column);
    if (cell.is_unknown) {
      throw Error(
          ErrorCode::bad_request,
          fmt::format(
              "{} has a formula with no result in row {}, column {}; open it in a spreadsheet, and save it.",
              name, cell.row + 1, cell.column + 1));
    }
  }
  std::string csv;
  std::size_t rows = 0;
  std::uint32_t row = 0;
  for (auto cell = sheet.cells.begin(); cell != sheet.cells.end();) {
    require_cell_count(++rows, std::size_t{last} - first + 1);
    require_cell_count(cell->row, 1);
    csv.append(cell->row - row, '\n');
    row = cell->row;
    std::uint32_t column = first;
    for (; cell != sheet.cells.end() && cell->row == row; ++cell) {
      csv.append(cell->column - column, ',').push_back('"');
      column = cell->column;
      for (const char c : cell->text) csv.append(c == '"' ? 2 : 1, c);
      csv.push_back('"');
    }
    csv.append(last - column, ',');
  }
  return csv + "\n";
}

std::string preview_of(const bridge::Sheet& sheet) {
  std::string text;
  std::uint32_t row = sheet.cells.front().row;
  for (const bridge::SheetCell& cell : sheet.cells) {
    if (text.size() > 1000) break;
    if (!text.empty()) text += std::exchange(row, cell.row) == cell.row ? " · " : "\n";
    text += std::string(cell.text);
  }
  return cells::first_lines(text);
}

const bridge::Sheet& choose_sheet(const std::string& name, const rust::Vec<bridge::Sheet>& sheets,
                                  const std::string& wanted) {
  std::vector<const bridge::Sheet*> offered;
  for (const bridge::Sheet& sheet : sheets) {
    if (sheet.cells.empty()) continue;
    if (!wanted.empty() && cells::folded(std::string(sheet.name)) == cells::folded(wanted)) return sheet;
    if (!sheet.is_hidden) offered.push_back(&sheet);
  }
  if (offered.empty())
    throw Error(ErrorCode::bad_request,
                fmt::format("{} has only empty sheets; give a workbook with some rows.", name));
  if (offered.size() == 1 && wanted.empty()) return *offered.front();
  std::vector<Choices::Option> options;
  options.reserve(offered.size());
  std::vector<std::string> names;
  for (const bridge::Sheet* sheet : offered)
    options.push_back({.value = names.emplace_back(sheet->name), .example = preview_of(*sheet)});
  ask("sheet",
      wanted.empty() ? name + " has several sheets"
                     : fmt::format("{} has no sheet {} with any cells", name, cells::shown(wanted)),
      fmt::format("choose from {} with --sheet", cells::listed(names)), std::move(options));
}

}  // namespace

void require_file_size(const std::string& name, std::size_t bytes, std::size_t most_bytes) {
  if (bytes > most_bytes)
    throw Error(ErrorCode::too_large, fmt::format("{} is larger than the limit of {} MB; give a part of it.",
                                                  name, most_bytes / 1'000'000));
}

std::string without_gzip(const std::string& name, std::string_view bytes, std::size_t most_bytes) {
  const bridge::Unpacked found = bridge::gunzip(as_slice(bytes), most_bytes);
  const std::string_view text = text_of(found.bytes);
  require_unpacked_size(name, text.size(), most_bytes);
  if (!found.failure.empty())
    refuse_broken(name, fmt::format("at line {}", 1 + std::ranges::count(text, '\n')),
                  std::string(found.failure));
  return std::string(text);
}

std::string text_of_archive(const std::string& name, std::string_view bytes, const FileOptions& options) {
  if (bytes.starts_with("PK")) {
    const rust::Vec<bridge::Unpacked> members = members_of_zip(name, bytes);
    if (std::optional<std::string> log = inspect_log(name, members)) return *std::move(log);
    for (const bridge::Unpacked& member : members) {
      if (std::string(member.name) == "content.xml")
        require_repeats_within(name, text_of(member.bytes), most_archive_bytes);
    }
  }
  constexpr std::size_t most_filled_cells = 3'000'000;
  rust::Vec<bridge::Sheet> sheets;
  try {
    sheets = bridge::read_workbook(as_slice(bytes), options.most_bytes, most_filled_cells);
  } catch (const std::exception& error) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} cannot be read as a workbook or as Inspect's log ({}); if it is one, save it "
                            "again without a password, and else save it as CSV or text.",
                            name, error.what()));
  }
  std::size_t total = 0;
  std::size_t count = 0;
  for (const bridge::Sheet& sheet : sheets) {
    for (const bridge::SheetCell& cell : sheet.cells) total += cell.text.size();
    count += sheet.cells.size();
  }
  require_unpacked_size(name, total, options.most_bytes);
  if (count > most_filled_cells)
    throw Error(ErrorCode::too_large,
                fmt::format("{} has more than {} filled cells; give a part of it.", name, most_filled_cells));
  return sheet_as_csv(name, choose_sheet(name, sheets, options.sheet));
}

}  // namespace otherwords

#include "formats/delimited_records.h"

#include <csv.h>

#include <algorithm>
#include <new>
#include <tuple>
#include <utility>

#include "formats/table_cells.h"

namespace otherwords {
namespace {

// Feeds libcsv a cell at a time. By itself it counts no lines, and either refuses the quotation marks in
// `He said "no"` or lets an unclosed one swallow the rows below.
class RecordReader {
 public:
  RecordReader(std::string_view content, Dialect dialect) : content_(content), dialect_(dialect) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser_, dialect.separator);
    csv_set_space_func(&parser_, [](unsigned char) { return 0; });  // Or it would trim cells.
    csv_set_blk_size(&parser_, std::size_t{1} << 16);
  }
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;
  ~RecordReader() { csv_free(&parser_); }

  [[nodiscard]] bool at_end() const { return position_ == content_.size(); }

  Record next() {
    Record record{.line = line_, .begins_quoted = at_quote()};
    do {
      const bool quoted = at_quote();
      if (read_cell(quoted)) {
        if (quoted && cell_.find('"') != std::string_view::npos) record.has_doubled_quote = true;
      } else {
        if (record.bare_quote_line == 0) record.bare_quote_line = line_;
        read_cell(false);
      }
      record.cells.emplace_back(cell_);
    } while (last_ == dialect_.separator && !ended_);
    return record;
  }

 private:
  [[nodiscard]] bool at_quote() const { return dialect_.quoting && !at_end() && content_[position_] == '"'; }

  // Fails, and stays where it was, if a quoted cell does not end with its closing quotation mark.
  bool read_cell(bool quoted) {
    csv_set_quote(&parser_, quoted ? '"' : '\xFE');  // Neither in UTF-8 nor `no_character`.
    const std::pair start(position_, line_);
    cell_ = {};
    has_cell_ = false;
    bool valid = true;
    // libcsv reports no cell for an empty line.
    do valid = feed_piece();
    while (valid && quoted && !has_cell_ && !ended_);
    if (valid) return true;

    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    csv_set_opts(&parser_, 0);
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    std::tie(position_, line_) = start;
    return false;
  }

  // Up to and including the next character that may end a cell.
  bool feed_piece() {
    const std::string_view rest = content_.substr(position_);
    const auto* const stop =
        std::ranges::find_if(rest, [&](char c) { return c == dialect_.separator || c == '\n' || c == '\r'; });
    ended_ = stop == rest.end();
    const std::size_t size = ended_ ? rest.size() : stop - rest.begin() + 1;
    position_ += size;
    if (csv_parse(&parser_, rest.data(), size, take_cell, nullptr, this) != size) return false;
    if (ended_) return csv_fini(&parser_, take_cell, nullptr, this) == 0;
    last_ = *stop;
    if (last_ == '\n' || (last_ == '\r' && !rest.substr(size).starts_with('\n'))) ++line_;
    return true;
  }

  // Only points into libcsv's buffer, as no exception may pass through C.
  static void take_cell(void* bytes, std::size_t size, void* self) {
    auto& reader = *static_cast<RecordReader*>(self);
    reader.cell_ = {static_cast<const char*>(bytes), size};
    reader.has_cell_ = true;
  }

  std::string_view content_;
  Dialect dialect_;
  int line_ = 1;
  csv_parser parser_{};
  std::size_t position_ = 0;
  std::string_view cell_;
  bool has_cell_ = false;
  char last_ = '\n';    // What ended the last piece,
  bool ended_ = false;  // unless the content's end did.
};

bool is_empty(const Record& record, Dialect dialect) {
  if (record.extent() == 0) return true;
  return dialect.separator == no_character && !record.begins_quoted &&
         record.cells.front().find_first_not_of(",; \t") == std::string::npos;
}

}  // namespace

std::size_t Record::extent() const {
  return cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(), cells::is_blank);
}

std::vector<Record> read_records(std::string_view content, Dialect dialect, std::size_t most) {
  std::vector<Record> records;
  RecordReader reader(content, dialect);
  while (!reader.at_end() && records.size() < most) {
    Record record = reader.next();
    if (!is_empty(record, dialect)) records.push_back(std::move(record));
  }
  return records;
}

}  // namespace otherwords

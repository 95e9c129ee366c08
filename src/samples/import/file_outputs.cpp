#include "samples/import/file_outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tables/columns.h"
#include "tables/json_path.h"
#include "tables/logs/log.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

// Several values, such as the turns of a chat, go on lines of their own.
std::string value_beside(const Json& record, const std::string& path, const PathMatch& output) {
  std::vector<std::string> texts;
  for (const PathMatch& match : follow_path(record, path, output)) {
    if (match.value != nullptr) texts.push_back(value_text(*match.value));
  }
  return fmt::to_string(fmt::join(texts, "\n"));
}

// OpenAI's replies say beside each choice why it ended. Their "stop" may mean either of ours.
std::optional<Finish> finish_beside(const Json& record, const PathMatch& output) {
  const Json& owner =
      output.items.empty() ? record : (*output.items.back().first)[output.items.back().second];
  const auto reason = owner.find(owner.contains("finish") ? "finish" : "finish_reason");
  return reason != owner.end() && *reason == "length" ? std::optional(Finish::length) : std::nullopt;
}

// Has `read` add each record's outputs, and say how many it lacks.
void read_each(const RecordSource& source, std::size_t most_outputs, const FileOutputs& file,
               std::vector<std::string>& notes, const auto& read) {
  std::vector<int> lacking;
  std::vector<int> empty;
  for (std::size_t i = 0; i < source.count && file.entries.size() <= most_outputs; ++i) {
    const int place = source.line(i).value_or(i + 1);
    const std::size_t before = file.entries.size();
    lacking.insert(lacking.end(), read(source.record(i), source.line(i)), place);
    for (const FileOutputs::Entry& entry : std::span(file.entries).subspan(before))
      if (entry.output.text.empty()) empty.push_back(place);
  }
  const std::string_view unit = source.line(0) ? "Line" : "Item";
  const std::string where = file.summary.column.empty() ? "" : " in " + cells::shown(file.summary.column);
  if (!lacking.empty())
    notes.push_back(
        cells::about_lines(lacking, fmt::format("lacks an output{}, which was left out", where), unit));
  if (!empty.empty()) notes.push_back(cells::about_lines(empty, "has an empty output, which was kept", unit));
}

void read_columns(const RecordSource& source, const ImportOptions& options, std::size_t most_outputs,
                  FileOutputs& file, std::vector<std::string>& notes) {
  const ColumnRoles roles = find_column_roles(source, options);
  file.summary = {
      .format = std::string(source.format), .columns = roles.all, .column = roles.text, .by = roles.by};
  file.prompt_name = roles.prompt.value_or("prompt");
  read_each(source, most_outputs, file, notes, [&](const Json& record, std::optional<int> line) {
    std::size_t lacking = 0;
    for (const PathMatch& match : follow_path(record, roles.text)) {
      if (match.value == nullptr) {
        ++lacking;
        continue;
      }
      FileOutputs::Entry& entry = file.entries.emplace_back();
      entry.output = {
          .text = value_text(*match.value), .finish = finish_beside(record, match), .source_line = line};
      if (roles.prompt) entry.output.prompt = value_beside(record, *roles.prompt, match);
      if (roles.item) entry.output.item = value_beside(record, *roles.item, match);
      for (const auto& [field, path] : options.kept)
        entry.output.values.emplace_back(path, value_beside(record, path, match));
      for (const std::string& path : roles.by)
        entry.values.emplace_back(path, value_beside(record, path, match));
      for (const std::string& path : roles.settings)
        entry.settings.emplace_back(path, value_beside(record, path, match));
    }
    return lacking;
  });
}

// What `by` can name besides the entry's own paths.
NamedTexts factors_of(const logs::Reply& reply) {
  NamedTexts factors = reply.settings;
  if (reply.prompt) factors.emplace_back("prompt", *reply.prompt);
  if (!reply.item.empty()) factors.emplace_back("item", reply.item);
  if (!reply.target.empty()) factors.emplace_back("target", reply.target);
  if (reply.correct) factors.emplace_back("correct", *reply.correct ? "correct" : "wrong");
  return factors;
}

std::string factor_value(const std::string& name, const NamedTexts& factors, const Json& record,
                         std::string_view prefix) {
  const auto factor = std::ranges::find(factors, cells::folded(name), &NamedTexts::value_type::first);
  return factor != factors.end()
             ? factor->second
             : value_beside(record, name.substr(name.starts_with(prefix) ? prefix.size() : 0), {});
}

void read_log(const RecordSource& source, const logs::Format& format, const ImportOptions& options,
              std::size_t most_outputs, FileOutputs& file, std::vector<std::string>& notes) {
  file.summary = {.format = std::string(format.name), .columns = list_columns(source), .by = options.by};
  std::erase(file.summary.by, "");
  const Json no_head;
  logs::Log log{.head = source.head ? source.head.get() : &no_head};
  read_each(source, most_outputs, file, notes,
            [&](const Json& record, std::optional<int> line) -> std::size_t {
              log.replies.clear();
              log.is_passed_over = false;
              // Files are put together, so each entry may have a format of its own.
              const logs::Format* own = format.matches(record) ? &format : logs::format_of(record);
              if (own != nullptr) own->read(record, log);
              for (logs::Reply& reply : log.replies) {
                const NamedTexts factors = factors_of(reply);
                FileOutputs::Entry& entry = file.entries.emplace_back();
                for (const auto& [name, value] : factors)
                  if (std::ranges::count(file.summary.factors, name) == 0)
                    file.summary.factors.push_back(name);
                for (const std::string& name : file.summary.by)
                  entry.values.emplace_back(name, factor_value(name, factors, record, source.path));
                entry.output = {.text = std::move(reply.text),
                                .finish = reply.finish,
                                .source_line = line,
                                .prompt = std::move(reply.prompt),
                                .reasoning = std::move(reply.reasoning),
                                .item = std::move(reply.item),
                                .target = std::move(reply.target),
                                .correct = reply.correct};
                for (const auto& [field, name] : options.kept)
                  entry.output.values.emplace_back(name, factor_value(name, factors, record, source.path));
                entry.settings = std::move(reply.settings);
              }
              return log.replies.empty() && !log.is_passed_over ? 1 : 0;
            });
  if (!log.unfinished.text.empty())
    throw Error(ErrorCode::bad_request, fmt::format("The last reply is cut off on line {}; remove its lines.",
                                                    source.line(source.count - 1).value_or(1)));
  for (std::size_t i = 0; i < file.summary.by.size(); ++i) {
    if (std::ranges::all_of(file.entries,
                            [&](const FileOutputs::Entry& entry) { return entry.values[i].second.empty(); }))
      refuse_missing_column(source, "by", file.summary.by[i]);
  }
}

// Refuses a column that has no values. What stands in brackets in an expected answer need not be a column.
void settle_kept_columns(const RecordSource& source, const ImportOptions& options, FileOutputs& file) {
  for (std::size_t i = options.kept.size(); i-- > 0;) {
    const auto& [field, name] = options.kept[i];
    const bool is_absent = std::ranges::all_of(
        file.entries, [&](const FileOutputs::Entry& entry) { return entry.output.values[i].second.empty(); });
    if (is_absent && field != "expect" && field != "*" && !file.entries.empty())
      refuse_missing_column(source, field, name);
    for (FileOutputs::Entry& entry : file.entries) {
      NamedTexts& values = entry.output.values;
      if (name == options.item_column) entry.output.item = values[i].second;
      if (is_absent) values.erase(values.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

}  // namespace

FileOutputs read_outputs(const RecordSource& source, ImportOptions options, std::size_t most_outputs,
                         std::vector<std::string>& notes) {
  if (std::erase_if(options.kept, [](const auto& each) { return each.second == "*"; }) > 0) {
    for (const std::string& name : list_columns(source))
      if (std::ranges::count(options.kept, name, &NamedTexts::value_type::second) == 0)
        options.kept.emplace_back("*", name);
  }
  // A log may begin with requests that failed.
  constexpr std::size_t searched_records = 200;
  const logs::Format* format = nullptr;
  for (std::size_t i = 0;
       options.column.empty() && format == nullptr && i < std::min(source.count, searched_records); ++i)
    format = logs::format_of(source.record(i));
  FileOutputs file{.is_grouped_by_user = !options.by.empty()};
  if (format != nullptr) {
    read_log(source, *format, options, most_outputs, file, notes);
  } else {
    read_columns(source, options, most_outputs, file, notes);
  }
  settle_kept_columns(source, options, file);
  return file;
}

}  // namespace otherwords

#include "request/document.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/byte_sizes.h"
#include "core/platform.h"
#include "record/json.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "study/views.h"

namespace otherwords {
namespace {

constexpr std::uint64_t file_bytes_per_token = 100;
constexpr std::uint64_t memory_per_file_byte = 10;  // While the file is read.
constexpr std::array<std::string_view, 3> study_units{"cell", "effect", "item"};

bool is_part_of_chat(const NamedTexts::value_type& level) {
  return level.first == "system" || level.first == "messages";
}

bool are_a_documents(std::span<const JsonMember> members) {
  return std::ranges::all_of(std::array{"format", "kind", "conditions"}, [&](std::string_view key) {
    return std::ranges::count(members, key, &JsonMember::key) > 0;
  });
}

CsvTable study_table(const Document& document, std::string_view unit) {
  if (unit == "cell") return cell_table(document.studies);
  if (unit == "effect") return effect_table(document.studies);
  return item_table(document.studies, [&](const Member& member) { return document.cells_of(member); });
}

}  // namespace

void require_document_memory(std::uint64_t recorded_tokens, std::string_view remedy) {
  const std::uint64_t needed = recorded_tokens * file_bytes_per_token * memory_per_file_byte;
  if (const std::uint64_t available = available_memory_bytes(); needed > available) {
    throw Error(ErrorCode::too_large,
                fmt::format("The result could need {} of memory and only {} is available; {}.",
                            describe_bytes(needed), describe_bytes(available), remedy));
  }
}

void GrowingDocument::add_tokens(std::uint64_t count) { add_bytes(count * file_bytes_per_token); }

void GrowingDocument::add_bytes(std::uint64_t count) {
  constexpr std::uint64_t unchecked_bytes = 1'000'000;
  bytes_ += count;
  if (bytes_ < checked_bytes_ + unchecked_bytes) return;
  checked_bytes_ = bytes_;
  require_document_memory(bytes_ / file_bytes_per_token, remedy_);
}

std::size_t largest_document_bytes() {
  return std::max<std::size_t>(limits::document_bytes, available_memory_bytes() / memory_per_file_byte);
}

std::string_view program_version() { return OTHERWORDS_VERSION; }

std::string ChatFrame::contents() const {
  std::string all = system;
  for (const ChatTurn& turn : messages) all.append("\n").append(turn.content);
  return all.append("\n").append(prefill);
}

void Condition::visit_shared_fields(FieldVisitor& field, const Variation& own) {
  std::vector<TokenId> ids(prompt_tokens.size());
  std::ranges::transform(prompt_tokens, ids.begin(), &Token::id);
  ids.insert(ids.end(), own.further_ids.begin(), own.further_ids.end());
  const auto visit_if_known = [&]<typename Value>(std::string_view name, Value& value, bool is_known,
                                                  std::string_view help) {
    if (!own.may_be_imported) return field(name, value, help);
    std::optional<Value> known = is_known ? std::optional(value) : std::nullopt;
    field(name, known, help);
    if (field.is_reading() && known) value = *std::move(known);
  };
  if (own.may_be_imported && ids.empty()) ids.push_back(first_stand_in);

  field("label", label, "What sets this condition apart from the others; the prompt if it is alone.");
  field("prompt", prompt, own.prompt_help);
  field("values", values, own.values_help);
  if (!field.is_reading()) visit_ids(field, "prompt_token_ids", ids, own.ids_help);
  visit_if_known("prompt_tokens", prompt_tokens, !prompt_tokens.empty(), own.tokens_help);
  field("start_tokens", start_tokens, "How many of them were put before the prompt.");
  field("chat", chat,
        "Whether the prompt went through the model's chat template. If so, `prompt_tokens` is the whole "
        "conversation, with any system text and prefill, and `start_tokens` is 0.");
  field.optional("system", frame.system, "With chat, its system message as filled.");
  field.optional("messages", frame.messages, "The turns between that and the user's last.");
  field.optional("prefill", frame.prefill);
  field.optional("row", row, "All the cells of its row in the table of values.");
  field.optional("row_line", row_line, "The line on which that row begins.");
  field.optional("levels", levels,
                 "Its model, prompt, system message, messages, settings or file, each as it was given, where "
                 "that differs between the conditions.");
  visit_if_known("model", model, !model.id.empty(), "");
  if (field.is_reading()) require_index(start_tokens, prompt_tokens.size() + 1);
}

void Document::visit_head(FieldVisitor& field, std::string_view kind, std::string_view request_schema) {
  field.constant("format", document_format);
  field.constant("kind", kind);
  field("version", version, "The version of otherwords that wrote it.");
  field.json("request", request, request_schema);
  field("complete", complete, "False if a stop or a failure cut the run short. A warning then says which.");
  field("warnings", warnings);
  field.names("warning_codes", warning_codes, names_of(WarningCode()),
              "One for each of the warnings. Documents from before version 0.2.0 have none.");
  if (field.is_reading() && warning_codes) require_size(warning_codes->size(), warnings.size());
}

void Document::visit_studies(FieldVisitor& field, const std::function<void(const Member&)>& check) {
  // Writing must not change the document, and a study may be too large to copy.
  Study* first = studies.empty() ? nullptr : studies.data();
  std::span<Study> others = std::span(studies).subspan(first == nullptr ? 0 : 1);
  std::optional<Study> read;
  constexpr std::string_view help = "The summary of a study, by its first measure.";
  if (first == nullptr) field.optional("study", read, help);
  if (first != nullptr) field("study", *first, help);
  if (!field.is_reading())
    return field.optional("other_studies", others, "The same by any further measures.");
  field.optional("other_studies", studies);
  if (read) studies.insert(studies.begin(), *std::move(read));
  for (const Study& study : studies) {
    study.for_each_cell([&](const Cell& cell) {
      for (const ItemValue& value : cell.values) std::ranges::for_each(value.members, check);
    });
  }
}

std::vector<Unit> Document::with_study_units(std::vector<Unit> own) const {
  for (const std::string_view name : study_units)
    own.push_back({.name = name, .is_missing = studies.empty()});
  return own;
}

std::vector<std::string> Document::studied_columns() const {
  if (studies.empty()) return {};
  const Study& study = studies.front();
  std::vector<std::string> names = study.covariates;
  for (const Factor& factor : study.factors) names.push_back(factor.name);
  names.push_back(study.item);
  const std::string_view pool = find_member(members_of(request.text), "pool");
  if (!pool.empty())
    std::ranges::move(read_record<std::vector<std::string>>(pool), std::back_inserter(names));
  return names;
}

bool is_study_unit(std::string_view unit) { return std::ranges::count(study_units, unit) > 0; }

std::vector<const Condition*> Document::all_conditions() const {
  const std::vector<Condition*> all = const_cast<Document*>(this)->all_conditions();
  return {all.begin(), all.end()};
}

std::optional<std::string_view> find_viewer_data(std::string_view file) {
  constexpr std::string_view opening = R"(<script id="otherwords-data" type="application/json">)";
  const std::size_t element = file.starts_with('<') ? file.find(opening) : std::string_view::npos;
  if (element == std::string_view::npos) return std::nullopt;
  const std::string_view rest = file.substr(element + opening.size());
  return rest.substr(0, rest.find('<'));
}

std::string document_in_file(std::string_view file) {
  const std::optional<std::string_view> embedded = find_viewer_data(file);
  check_json(embedded.value_or(file), "The document");
  const std::string_view inner = embedded ? find_member(members_of(*embedded), "document") : "";
  return std::string(inner.empty() ? embedded.value_or(file) : inner);
}

bool is_own_document(std::string_view json) { return are_a_documents(members_of(json)); }

std::string document_kind(std::string_view json) {
  const std::vector<JsonMember> members = members_of(json);
  if (!are_a_documents(members))
    throw Error(
        ErrorCode::bad_request,
        "That is not a document of otherwords; give one that it saved, or draw other outputs with graph.");
  if (const std::string_view format = find_member(members, "format");
      format != std::to_string(document_format)) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The document has format {:.20}, and this version reads format {}; update otherwords.",
                    format, document_format));
  }
  return read_record<std::string>(find_member(members, "kind"));
}

void read_into(Document& document, std::string_view json) {
  visit_from_json(json, [&](FieldVisitor& visitor) { visitor.visit(document); });
  if (document.all_conditions().empty()) refuse_damaged("it has no run");
}

CsvTable document_table(const Document& document, std::string_view unit) {
  std::vector<std::string_view> names;
  for (const Unit& each : document.units()) {
    if (!each.is_missing) names.push_back(each.name);
  }
  if (unit.empty() || std::ranges::count(names, unit) > 0)
    return is_study_unit(unit) ? study_table(document, unit) : document.table(unit);
  throw Error(ErrorCode::bad_request,
              fmt::format("This document has no table with a row for each {}; choose {}.", unit,
                          fmt::join(names, ", ")),
              "per");
}

std::optional<std::string> document_picture(const Document& document, const ViewOptions& view,
                                            const Terminal& terminal) {
  constexpr std::size_t few_conditions = 6;
  if (document.studies.empty()) return document.picture(view, terminal);
  const std::optional<std::string> own =
      document.all_conditions().size() <= few_conditions ? document.picture(view, terminal) : std::nullopt;
  return (own ? *own + "\n" : "") + draw_studies(document.studies, terminal);
}

NamedTexts own_cells(const Condition& condition) {
  NamedTexts cells = condition.row;
  std::ranges::move(values_beside_row(condition), std::back_inserter(cells));
  for (const auto& level : condition.levels) {
    const bool is_template = level.first == "prompt" && !condition.row.empty();
    if (!is_template && !is_part_of_chat(level)) continue;
    std::string name = is_template ? "prompt_template" : level.first;
    while (std::ranges::count(cells, name, &NamedTexts::value_type::first) > 0) name.insert(0, "otherwords_");
    cells.emplace_back(std::move(name), level.second);
  }
  return cells;
}

void lead_with_cells(CsvTable& csv, std::span<const Condition* const> conditions) {
  if (std::ranges::none_of(conditions, [](const Condition* each) {
        return !each->row.empty() || std::ranges::any_of(each->levels, is_part_of_chat);
      }))
    return;
  std::vector<std::string> names;
  for (const Condition* each : conditions) {
    for (auto& [name, value] : own_cells(*each))
      if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  csv.lead_with(names);
}

CsvTable& begin_row(CsvTable& csv, std::optional<std::size_t> index, const Condition& condition) {
  return csv.set_leading(own_cells(condition))
      .set("condition", index)
      .set("label", condition.label)
      .set("prompt", condition.prompt)
      .set("model", condition.model.id);
}

}  // namespace otherwords

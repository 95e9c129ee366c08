#include "request/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "core/utf8.h"
#include "models/model_pool.h"
#include "request/conversation.h"
#include "request/labels.h"
#include "request/placeholders.h"
#include "request/prompt_encoding.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::string_view fewer_rows = "give fewer rows or values, or shorter prompts";

Table read_value_table(const std::string& content) {
  return concerning("vary_table", [&] { return read_table(content, limits::table_rows, {.header = "yes"}); });
}

void warn_of_value_table(const Table& table, RunContext& context) {
  for (const std::string& note : table.notes) context.warn(WarningCode::table_reading, "vary_table", note);
  std::vector<int> spaced_lines;
  const auto has_stray_space = [](const std::string& cell) {
    return cell.ends_with(' ') && !cells::is_blank(cell);
  };
  for (const TableRow& row : table.rows)
    if (std::ranges::any_of(row.cells, has_stray_space)) spaced_lines.push_back(row.line);
  if (spaced_lines.empty()) return;
  context.warn(
      WarningCode::lookalike, "vary_table",
      cells::about_lines(
          spaced_lines,
          "of the table has a value with a space at its end, which can change its tokens and is kept"));
}

void warn_of_lookalike(std::string_view text, std::string_view field, RunContext& context) {
  if (const auto lookalike = find_lookalike(text)) {
    context.warn(WarningCode::lookalike, field,
                 fmt::format("A text has {}, which can change its tokens; retype it unless that is meant.",
                             *lookalike));
  }
}

std::vector<std::shared_ptr<const ChatFrame>> frames_of(const PromptOptions& request) {
  check_condition_count(request.system.size() * request.messages.size(), limits::study_conditions);
  std::vector<std::shared_ptr<const ChatFrame>> frames;
  for (const std::string& system : request.system.empty() ? std::vector<std::string>(1) : request.system) {
    for (const Conversation& turns :
         request.messages.empty() ? std::vector<Conversation>(1) : request.messages)
      frames.push_back(std::make_shared<ChatFrame>(ChatFrame{system, turns, request.prefill}));
  }
  return frames;
}

// A condition for each text and combination of values, with no model yet.
std::vector<Condition> fill_texts(std::span<const std::string> texts, const PromptOptions& request,
                                  const Planning& planning, RunContext& context) {
  std::string read_beside = planning.context;
  for (const std::string& system : request.system) read_beside += "\n" + system;
  for (const Conversation& turns : request.messages) read_beside += ChatFrame{.messages = turns}.contents();
  read_beside += "\n" + request.prefill;
  const std::string beside = read_beside + "\n" + planning.candidates;
  const Table table = request.vary_table.empty() ? Table() : read_value_table(request.vary_table);
  warn_of_value_table(table, context);
  const Filling filling{request.vary, table.rows.empty() ? nullptr : &table, beside,
                        planning.most_conditions};
  warn_of_lookalike(read_beside, "messages", context);
  std::vector<Condition> conditions;
  for (FilledPrompt& filled : concerning("vary", [&] { return fill_placeholders(texts, filling); })) {
    warn_of_lookalike(filled.text, "prompt", context);
    if (conditions.empty() || conditions.back().pattern != filled.pattern) {
      PlaceholderValues known = filled.values;
      known.emplace_back(planning.own_mark, "");
      warn_of_unfilled(filled.pattern + "\n" + read_beside, known, context);
    }
    Condition& condition = conditions.emplace_back(Condition{.prompt = std::move(filled.text),
                                                             .values = std::move(filled.values),
                                                             .pattern = std::move(filled.pattern)});
    if (filled.row == nullptr) continue;
    condition.row = cells_of(table, *filled.row);
    condition.row_line = filled.row->line;
  }
  return conditions;
}

// Each with every frame, model and setting. The frames are not filled yet.
std::vector<PlannedCondition> combine(std::span<const Condition> prompts, const PromptOptions& request,
                                      const Planning& planning, RunContext& context) {
  const std::vector<std::shared_ptr<const ChatFrame>> frames = frames_of(request);
  std::size_t count = prompts.size();
  for (const std::size_t factor : {frames.size(), request.model.size(), planning.settings.size()})
    check_condition_count(count *= factor, planning.most_conditions);
  std::vector<std::shared_ptr<const ModelPlan>> models;
  models.reserve(request.model.size());
  for (const std::string& name : request.model)
    models.push_back(concerning("model", [&] { return context.models->plan(name, context.monitor); }));

  std::vector<PlannedCondition> planned;
  GrowingDocument size(fewer_rows);
  for (const Condition& prompt : prompts) {
    context.monitor.throw_if_stopped();
    std::size_t bytes = 500 + prompt.prompt.size();
    for (const auto& [name, cell] : prompt.row) bytes += name.size() + cell.size();
    for (const std::shared_ptr<const ChatFrame>& frame : frames) {
      for (std::size_t i = 0; i < models.size() * planning.settings.size(); ++i) {
        const std::size_t model = i / planning.settings.size();
        planned.push_back(
            {prompt, {}, request.model[model], models[model], i % planning.settings.size(), frame});
        planned.back().condition.model = models[model]->info.reference;
        size.add_bytes(bytes);
      }
    }
  }
  return planned;
}

void fill_frames(std::span<PlannedCondition> planned) {
  GrowingDocument size(fewer_rows);
  for (PlannedCondition& each : planned) {
    each.condition.frame = filled_frame(*each.frame_pattern, each.condition.values);
    size.add_bytes(each.condition.frame.contents().size());
  }
}

void label_by(const Planning& planning, std::span<PlannedCondition> planned) {
  label_conditions(
      planned, [&](std::size_t i) { return std::vector<Setting>{{planning.settings[planned[i].setting]}}; });
}

std::vector<PlannedCondition> plan_given_ids(const Prompts& request, const Planning& planning,
                                             RunContext& context) {
  refuse_chat_with_ids(request);
  // Only for its refusal of values that have no place.
  std::ignore = fill_texts({}, request, planning, context);
  const std::vector<std::vector<TokenId>>& lists = request.prompt_token_ids;
  if (std::ranges::any_of(lists, &std::vector<TokenId>::empty))
    throw Error(ErrorCode::bad_request, "A list in prompt_token_ids is empty; give at least one id.",
                "prompt_token_ids");
  std::vector<PlannedCondition> planned =
      combine(std::vector<Condition>(lists.size()), request, planning, context);
  for (std::size_t i = 0; i < planned.size(); ++i) {
    PlannedCondition& each = planned[i];
    each.prefix = Prefix(lists[i * lists.size() / planned.size()]);
    require_token_ids(*each.model);
    for (const Token& token : tokens_of(each.prefix.ids(), *each.model)) each.condition.prompt += token.bytes;
    each.condition.prompt = decode_lossily(each.condition.prompt);
  }
  return planned;
}

std::vector<PlannedCondition> plan_prompts(const Prompts& request, const Planning& planning,
                                           RunContext& context) {
  const bool has_prompt =
      !request.prompt.empty() && !(request.has_messages() && request.prompt == std::vector<std::string>(1));
  if (!has_prompt && !request.has_messages()) {
    throw Error(ErrorCode::bad_request,
                "There is no prompt; give one, or an empty one to begin at the start token.", "prompt");
  }
  std::vector<PlannedCondition> planned = combine(
      fill_texts(has_prompt ? request.prompt : std::vector<std::string>(1), request, planning, context),
      request, planning, context);
  fill_frames(planned);
  for (PlannedCondition& each : planned)
    if (!has_prompt) each.condition.prompt = take_last_prompt(each.condition.frame);
  return planned;
}

}  // namespace

ValueTableNames value_table_names(const std::string& content) {
  const Table table = read_value_table(content);
  ValueTableNames names{table.columns, table.columns, table.rows.size()};
  for (const std::string& column : table.columns)
    std::ranges::copy(unfilled_names("<" + in_capitals(column) + ">", {}),
                      std::back_inserter(names.placeholders));
  return names;
}

void warn_of_unfilled(const std::string& text, const PlaceholderValues& values, RunContext& context) {
  for (const std::string& name : unfilled_names(text, values)) {
    context.warn(WarningCode::unfilled_placeholder, "vary",
                 fmt::format("<{}> has no values, so the model reads it as it stands.", name));
  }
}

std::vector<PlannedCondition> combine_conditions(std::span<const std::string> texts,
                                                 const PromptOptions& request, const Planning& planning,
                                                 RunContext& context) {
  std::vector<PlannedCondition> planned =
      combine(fill_texts(texts, request, planning, context), request, planning, context);
  fill_frames(planned);
  label_by(planning, planned);
  return planned;
}

std::vector<PlannedCondition> plan_readers(const PromptOptions& request, RunContext& context) {
  std::vector<PlannedCondition> planned = combine(std::vector<Condition>(1), request, {}, context);
  label_by({}, planned);
  return planned;
}

std::vector<PlannedCondition> plan_conditions(const Prompts& request, const Planning& planning,
                                              RunContext& context) {
  const bool has_ids = !request.prompt_token_ids.empty();
  if (has_ids && !request.prompt.empty()) {
    throw Error(ErrorCode::bad_request, "There is both a prompt and prompt_token_ids; give only one of them.",
                "prompt_token_ids");
  }
  std::vector<PlannedCondition> planned =
      (has_ids ? plan_given_ids : plan_prompts)(request, planning, context);
  label_by(planning, planned);
  GrowingDocument size(fewer_rows);
  for (PlannedCondition& each : planned) {
    context.monitor.throw_if_stopped();
    Condition& condition = each.condition;
    const auto require_causal = [&] {
      concerning("model", [&] { require_task(*each.model, Task::causal); });
    };
    if (has_ids) {
      require_causal();
    } else {
      const auto encode = [&] {
        if (const auto own = planning.encode_otherwise ? planning.encode_otherwise(each) : std::nullopt)
          return *own;
        require_causal();
        return encode_prompt(condition.prompt, condition.frame, *each.model, request, context);
      };
      // What is wrong with the first is likely to be wrong with all.
      const EncodedPrompt encoded =
          &each == planned.data() ? encode() : concerning_line(condition.row_line, encode);
      const std::optional<SourceSeam>& source = each.model->info.source;
      const bool is_unbegun = source && planning.writes_forced && condition.frame.prefill.empty();
      each.prefix =
          Prefix({encoded.ids.begin(), encoded.ids.end() - (is_unbegun ? std::ssize(source->forced) : 0)});
      condition.start_tokens = encoded.start_tokens;
      condition.chat = encoded.chat;
    }
    if (!condition.chat) condition.frame = {};
    condition.prompt_tokens = tokens_of(each.prefix.ids(), *each.model);
    size.add_tokens(condition.prompt_tokens.size());
  }
  warn_of_mixed_chat(planned, context);
  return planned;
}

void warn_of_mixed_chat(std::span<const PlannedCondition> planned, RunContext& context) {
  const auto differs = [&](const PlannedCondition& each) {
    return each.condition.chat != planned.front().condition.chat;
  };
  if (std::ranges::none_of(planned, differs)) return;
  context.warn(
      WarningCode::mixed_chat, "chat",
      "Some conditions use a chat template and others do not, so their prompts differ as well as their "
      "models.");
}

void require_room(const PlannedCondition& planned, int length) {
  const ModelInfo& model = planned.model->info;
  const auto prompt_tokens = std::ssize(planned.prefix.ids());
  const auto room = model.context_tokens - prompt_tokens;
  if (room >= length) return;
  const std::string message = fmt::format(
      "The prompt has {} tokens and the length is {}, but {} has room for only {} in all; "
      "shorten the prompt{}.",
      prompt_tokens, length, model.reference.id, model.context_tokens,
      room > 0 ? fmt::format(" or set the length to at most {}", room) : "");
  if (room <= 0) throw Error(ErrorCode::too_large, message, "prompt");
  throw Error({.code = ErrorCode::too_large,
               .message = message,
               .field_name = "length",
               .choices = Choices{"length", {{.value = std::to_string(room)}}}});
}

std::vector<std::vector<std::size_t>> group_by_model(std::span<const PlannedCondition> conditions) {
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::string, std::size_t> group_of;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const auto [entry, is_new] = group_of.emplace(conditions[i].model_name, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(i);
  }
  return groups;
}

}  // namespace otherwords

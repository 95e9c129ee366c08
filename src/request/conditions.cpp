#include "request/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "core/utf8.h"
#include "engine/machine.h"
#include "models/model_pool.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "request/prompt_encoding.h"
#include "request/server_checks.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "text/visible.h"

namespace otherwords {
namespace {

struct GivenPrompt : FilledPrompt {
  std::optional<std::vector<TokenId>> ids;
};

// A column also fills the placeholder that has its name in capitals.
std::string in_capitals(std::string column) {
  for (char& letter : column)
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
  return column;
}

std::vector<PlaceholderValues> read_value_rows(std::span<const std::string> texts,
                                               const PromptOptions& request, RunContext& context) {
  const std::string& content = request.vary_table;
  if (content.empty()) return {};
  Table table =
      concerning("vary_table", [&] { return read_table(content, limits::conditions, {.header = "yes"}); });
  for (const std::string& text : texts) {
    for (const std::string& name : unfilled_names(text, {})) {
      if (std::ranges::count(table.columns, name) > 0) continue;
      std::ranges::replace_if(
          table.columns, [&](const std::string& column) { return in_capitals(column) == name; }, name);
    }
  }
  for (const std::string& note : table.notes) context.warn(WarningCode::table_reading, "vary_table", note);
  std::vector<int> spaced_lines;
  std::vector<PlaceholderValues> rows;
  for (const TableRow& row : table.rows) {
    rows.emplace_back();
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      rows.back().emplace_back(table.columns[i], row.cells[i]);
    const auto has_stray_space = [](const std::string& cell) {
      return cell.ends_with(' ') && !cells::is_blank(cell);
    };
    if (std::ranges::any_of(row.cells, has_stray_space)) spaced_lines.push_back(row.line);
  }
  if (!spaced_lines.empty()) {
    context.warn(
        WarningCode::lookalike, "vary_table",
        cells::about_lines(
            spaced_lines,
            "of the table has a value with a space at its end, which can change its tokens and is kept"));
  }
  return rows;
}

std::vector<GivenPrompt> fill_texts(std::span<const std::string> texts, const PromptOptions& request,
                                    RunContext& context, const std::string& beside = "") {
  const std::vector<Placeholder>& placeholders = request.vary;
  std::vector<std::string> all(texts.begin(), texts.end());
  all.push_back(beside);
  const std::vector<PlaceholderValues> rows = read_value_rows(all, request, context);
  std::vector<GivenPrompt> prompts;
  for (FilledPrompt& filled :
       concerning("vary", [&] { return fill_placeholders(texts, placeholders, rows, beside); })) {
    if (const auto lookalike = find_lookalike(filled.text)) {
      context.warn(WarningCode::lookalike, "prompt",
                   fmt::format("A text has {}, which can change its tokens; retype it unless that is meant.",
                               *lookalike));
    }
    prompts.push_back({std::move(filled), std::nullopt});
  }
  for (const std::string& text : texts) {
    for (const std::string& name : unfilled_names(text, placeholders)) {
      if (!rows.empty() && std::ranges::count(rows.front(), name, &PlaceholderValues::value_type::first) > 0)
        continue;
      context.warn(WarningCode::unfilled_placeholder, "vary",
                   fmt::format("<{}> has no values, so the model reads it as it stands.", name));
    }
  }
  return prompts;
}

PlannedCondition plan_one(const GivenPrompt& prompt, const std::string& model_name, RunContext& context) {
  PlannedCondition planned{
      .model_name = model_name,
      .model = concerning("model", [&] { return context.models->plan(model_name, context.monitor); })};
  planned.condition = {.prompt = prompt.text,
                       .values = prompt.values,
                       .model = planned.model->info.reference,
                       .pattern = prompt.pattern};
  if (prompt.ids) {
    planned.prefix = Prefix(*prompt.ids);
    require_token_ids(*planned.model);
    for (const Token& token : tokens_of(*prompt.ids, *planned.model)) planned.condition.prompt += token.bytes;
    planned.condition.prompt = decode_lossily(planned.condition.prompt);
  }
  return planned;
}

std::string values_label(const PlaceholderValues& values) {
  std::vector<std::string> labels;
  for (const auto& [name, value] : values) labels.push_back(label_for(value));
  return fmt::to_string(fmt::join(labels, ", "));
}

template <typename Projection>
bool all_equal(std::span<const PlannedCondition> planned, Projection of) {
  return std::ranges::count(planned, std::invoke(of, planned.front()), of) == std::ssize(planned);
}

std::vector<PlannedCondition> combine(std::span<const GivenPrompt> prompts, const PromptOptions& request,
                                      std::span<const std::string> settings, RunContext& context) {
  const std::vector<std::string>& models = request.model;
  check_condition_count(prompts.size() * models.size() * settings.size());

  std::vector<PlannedCondition> planned;
  std::vector<std::vector<std::string>> descriptions;
  for (const GivenPrompt& prompt : prompts) {
    for (const std::string& model : models) {
      for (PlannedCondition each = plan_one(prompt, model, context); each.setting < settings.size();
           ++each.setting) {
        planned.push_back(each);
        descriptions.push_back({settings[each.setting]});
      }
    }
  }
  label_conditions(planned, descriptions);
  return planned;
}

}  // namespace

ValueTableNames value_table_names(const std::string& content) {
  const std::vector<std::string> columns = read_table(content, limits::table_rows, {.header = "yes"}).columns;
  ValueTableNames names{columns, columns};
  for (const std::string& column : columns)
    std::ranges::copy(unfilled_names("<" + in_capitals(column) + ">", {}),
                      std::back_inserter(names.placeholders));
  return names;
}

std::string label_for(std::string_view text) {
  constexpr std::size_t longest_characters = 200;
  return text.empty() ? "(empty)" : make_edges_visible(shortened(text, longest_characters));
}

std::vector<PlannedCondition> combine_conditions(std::span<const std::string> texts,
                                                 const PromptOptions& request, RunContext& context) {
  return combine(fill_texts(texts, request, context), request, std::vector<std::string>(1), context);
}

std::vector<PlannedCondition> plan_conditions(const Prompts& request, std::span<const std::string> settings,
                                              RunContext& context, const std::string& beside) {
  const std::vector<std::string>& texts = request.prompt;
  const std::vector<std::vector<TokenId>>& id_lists = request.prompt_token_ids;
  if (texts.empty() && id_lists.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is no prompt; give one, or an empty one to begin at the start token.", "prompt");
  }
  if (!texts.empty() && !id_lists.empty()) {
    throw Error(ErrorCode::bad_request, "There is both a prompt and prompt_token_ids; give only one of them.",
                "prompt_token_ids");
  }
  if (!id_lists.empty()) refuse_chat_with_ids(request);
  std::vector<GivenPrompt> prompts = fill_texts(texts, request, context, beside);
  for (const std::vector<TokenId>& ids : id_lists) {
    if (ids.empty())
      throw Error(ErrorCode::bad_request, "A list in prompt_token_ids is empty; give at least one id.",
                  "prompt_token_ids");
    prompts.push_back({{}, ids});
  }

  std::vector<PlannedCondition> planned = combine(prompts, request, settings, context);
  for (PlannedCondition& each : planned) {
    concerning("model", [&] { require_task(*each.model, Task::causal); });
    if (id_lists.empty()) {
      const EncodedPrompt encoded = encode_prompt(each.condition.prompt, *each.model, request, context);
      each.prefix = Prefix(encoded.ids);
      each.condition.start_tokens = encoded.start_tokens;
      each.condition.chat = encoded.chat;
    }
    each.condition.prompt_tokens = tokens_of(each.prefix.ids(), *each.model);
  }
  warn_of_mixed_chat(planned, context);
  return planned;
}

void label_conditions(std::span<PlannedCondition> planned,
                      std::span<const std::vector<std::string>> settings) {
  if (planned.empty()) return;
  const bool one_prompt = all_equal(planned, [](const PlannedCondition& each) {
    return std::tie(each.condition.prompt, each.condition.values);
  });
  const bool one_pattern =
      all_equal(planned, [](const PlannedCondition& each) { return each.condition.pattern; });
  const bool one_model = all_equal(planned, &PlannedCondition::model_name);
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < planned.size(); ++i) {
    Condition& condition = planned[i].condition;
    std::vector<std::string> parts;
    if (!one_prompt)
      parts.push_back(one_pattern && !condition.values.empty() ? values_label(condition.values)
                                                               : label_for(condition.prompt));
    if (!one_model) parts.push_back(condition.model.server ? condition.model.id : planned[i].model_name);
    for (std::size_t part = 0; part < settings[i].size(); ++part) {
      const auto differs = [&](const std::vector<std::string>& other) {
        return other[part] != settings[i][part];
      };
      if (std::ranges::any_of(settings, differs)) parts.push_back(settings[i][part]);
    }
    condition.label = parts.empty() ? label_for(condition.prompt) : fmt::to_string(fmt::join(parts, " · "));
    if (const int use = ++uses[condition.label]; use > 1) condition.label += fmt::format(" ({})", use);
  }
}

void warn_of_mixed_chat(std::span<const PlannedCondition> planned, RunContext& context) {
  if (all_equal(planned, [](const PlannedCondition& each) { return each.condition.chat; })) return;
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

#include "request/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "engine/machine.h"
#include "tables/table.h"
#include "request/limits.h"
#include "models/model_pool.h"
#include "request/placeholders.h"
#include "request/prompt_encoding.h"
#include "request/server_checks.h"
#include "text/letter_case.h"
#include "text/lookalikes.h"
#include "text/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

struct GivenPrompt : FilledPrompt {
  std::optional<std::vector<TokenId>> ids;
};

std::vector<PlaceholderValues> read_value_rows(std::span<const std::string> texts, const Request& request,
                                               RunContext& context) {
  const std::string content = request.text("vary_table");
  if (content.empty()) return {};
  Table table = read_table(content, limits::conditions);
  for (const std::string& text : texts) {
    for (const std::string& name : unfilled_names(text, {})) {
      if (std::ranges::count(table.columns, name) > 0) continue;
      std::ranges::replace_if(
          table.columns,
          [&](const std::string& column) { return in_lower_case(column) == in_lower_case(name); }, name);
    }
  }
  // That the first line is the header shows when the prompt has its names.
  for (const std::string& note : table.notes) {
    if (note.find("was read as the header") == std::string::npos) context.warn(note);
  }
  std::vector<PlaceholderValues> rows;
  for (const TableRow& row : table.rows) {
    rows.emplace_back();
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      rows.back().emplace_back(table.columns[i], row.cells[i]);
  }
  return rows;
}

std::vector<GivenPrompt> fill_texts(std::span<const std::string> texts, const Request& request,
                                    RunContext& context, const std::string& beside = "") {
  const std::vector<Placeholder> placeholders = request.placeholders("vary");
  std::vector<std::string> all(texts.begin(), texts.end());
  all.push_back(beside);
  const std::vector<PlaceholderValues> rows = read_value_rows(all, request, context);
  std::vector<GivenPrompt> prompts;
  for (FilledPrompt& filled : fill_placeholders(texts, placeholders, rows, beside)) {
    if (const auto lookalike = find_lookalike(filled.text)) {
      context.warn(fmt::format("A text has {}, which can change its tokens; retype it unless that is meant.",
                               *lookalike));
    }
    prompts.push_back({std::move(filled), std::nullopt});
  }
  for (const std::string& text : texts) {
    for (const std::string& name : unfilled_names(text, placeholders)) {
      if (!rows.empty() && std::ranges::count(rows.front(), name, &PlaceholderValues::value_type::first) > 0)
        continue;
      context.warn(fmt::format("<{}> has no values, so the model reads it as it stands.", name));
    }
  }
  return prompts;
}

PlannedCondition plan_one(const GivenPrompt& prompt, const std::string& model_name, RunContext& context) {
  PlannedCondition planned{.model_name = model_name,
                           .model = context.models->plan(model_name, context.monitor)};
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

std::vector<PlannedCondition> combine(std::span<const GivenPrompt> prompts, const Request& request,
                                      std::span<const std::string> settings, RunContext& context) {
  const std::vector<std::string> models = request.texts("model");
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

std::string label_for(std::string_view text) {
  constexpr std::size_t longest_characters = 200;
  return text.empty() ? "(empty)" : make_edges_visible(shortened(text, longest_characters));
}

std::vector<Field> condition_fields() {
  return {
      {.name = "prompt",
       .repeated = true,
       .positional = true,
       .default_json = "[]",
       .help = "The text to continue; give several to compare them. An empty one begins at the model's start "
               "token."},
      {.name = "prompt_token_ids",
       .type = FieldType::token_ids,
       .repeated = true,
       .default_json = "[]",
       .help = "Exactly what the model reads, with any start token, in place of a prompt."},
      {.name = "model",
       .letter = 'm',
       .repeated = true,
       .default_json = R"(["openai-community/gpt2"])",
       .help = "A Hub id with an optional @revision, a folder, URL#name or server:name; give several to "
               "compare them."},
      {.name = "vary",
       .type = FieldType::placeholders,
       .default_json = "{}",
       .help = "Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several "
               "names "
               "give every combination."},
      {.name = "vary_table",
       .from_file = true,
       .default_json = R"("")",
       .help = "Values that go together, such as John and he: a table with a column for each placeholder and "
               "a row for each condition. Over HTTP, the file's content."},
      {.name = "start",
       .type = FieldType::choice,
       .default_json = R"("auto")",
       .choices = {"auto", "tokenizer", "newline", "none"},
       .help = "What goes before the text: the token that begins a document for this model (auto); whatever "
               "transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing."},
      {.name = "chat",
       .type = FieldType::choice,
       .default_json = R"("off")",
       .choices = {"auto", "on", "off"},
       .help = "Put the prompt into the model's chat template, as the user's turn. auto does so if there is "
               "one."},
      {.name = "system", .default_json = R"("")", .help = "With chat, the system message."},
      {.name = "prefill", .default_json = R"("")", .help = "With chat, the start of the assistant's turn."},
      {.name = "reasoning",
       .type = FieldType::choice,
       .default_json = R"("auto")",
       .choices = {"auto", "off", "on", "low", "medium", "high"},
       .help = "With chat, whether and how much a model that can reason does so before it replies. auto "
               "leaves that to the model."},
      {.name = "special",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Read <|endoftext|> and the like in your text as special tokens, not as plain text."},
      RequestBudget::field(),
  };
}

Field condition_field(std::string_view name) {
  const std::vector<Field> fields = condition_fields();
  return *std::ranges::find(fields, name, &Field::name);
}

Field reasoning_field_for_scoring() {
  Field field = condition_field("reasoning");
  field.default_json = R"("off")";
  return field;
}

std::vector<PlannedCondition> combine_conditions(std::span<const std::string> texts, const Request& request,
                                                 RunContext& context) {
  return combine(fill_texts(texts, request, context), request, std::vector<std::string>(1), context);
}

std::vector<PlannedCondition> plan_conditions(const Request& request, std::span<const std::string> settings,
                                              RunContext& context, const std::string& beside) {
  const std::vector<std::string> texts = request.texts("prompt");
  const std::vector<std::vector<TokenId>> id_lists = request.token_id_lists("prompt_token_ids");
  if (texts.empty() && id_lists.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is no prompt; give one, or an empty one to begin at the start token.");
  }
  if (!texts.empty() && !id_lists.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is both a prompt and prompt_token_ids; give only one of them.");
  }
  if (!id_lists.empty()) refuse_chat_with_ids(request);
  std::vector<GivenPrompt> prompts = fill_texts(texts, request, context, beside);
  for (const std::vector<TokenId>& ids : id_lists) {
    if (ids.empty())
      throw Error(ErrorCode::bad_request, "A list in prompt_token_ids is empty; give at least one id.");
    prompts.push_back({{}, ids});
  }

  std::vector<PlannedCondition> planned = combine(prompts, request, settings, context);
  for (PlannedCondition& each : planned) {
    require_task(*each.model, Task::causal);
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
  if (room <= 0) throw Error(ErrorCode::too_large, message);
  throw Error(ErrorCode::too_large, message,
              {.field = "length", .options = {{.value = std::to_string(room)}}});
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

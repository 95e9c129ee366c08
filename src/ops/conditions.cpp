#include "ops/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "ops/model_pool.h"
#include "ops/placeholders.h"
#include "ops/prompt_encoding.h"
#include "text/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

struct GivenPrompt : FilledPrompt {
  std::optional<std::vector<TokenId>> ids;
};

std::vector<GivenPrompt> read_prompts(const Request& request, RunContext& context) {
  const std::vector<std::string> texts = request.texts("prompt");
  const std::vector<std::vector<TokenId>> id_lists = request.token_id_lists("prompt_token_ids");
  const std::vector<Placeholder> placeholders = request.placeholders("vary");
  if (texts.empty() && id_lists.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is no prompt; give one, or an empty one to begin at the start token.");
  }
  if (!texts.empty() && !id_lists.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is both a prompt and prompt_token_ids; give only one of them.");
  }

  std::vector<GivenPrompt> prompts;
  for (FilledPrompt& filled : fill_placeholders(texts, placeholders)) {
    prompts.push_back({std::move(filled), std::nullopt});
  }
  for (const std::string& text : texts) {
    for (const std::string& name : unfilled_names(text, placeholders)) {
      context.warn(fmt::format("<{}> has no values, so the model reads it as it stands.", name));
    }
  }
  for (const std::vector<TokenId>& ids : id_lists) {
    if (ids.empty())
      throw Error(ErrorCode::bad_request, "A list in prompt_token_ids is empty; give at least one id.");
    prompts.push_back({{}, ids});
  }
  return prompts;
}

PlannedCondition plan_one(const GivenPrompt& prompt, const std::string& model_name, const Request& request,
                          RunContext& context) {
  const std::shared_ptr<const ModelPlan> model = context.models->plan(model_name, context.monitor);
  require_task(*model, Task::causal);
  const EncodedPrompt encoded =
      prompt.ids ? EncodedPrompt{.ids = *prompt.ids} : encode_prompt(prompt.text, *model, request, context);
  Condition condition{.prompt = prompt.text,
                      .values = prompt.values,
                      .model = model->info.reference,
                      .prompt_tokens = tokens_of(encoded.ids, *model),
                      .start_tokens = encoded.start_tokens,
                      .chat = encoded.chat};
  if (prompt.ids) {
    for (const Token& token : condition.prompt_tokens) condition.prompt += token.bytes;
    condition.prompt = decode_lossily(condition.prompt);
  }
  return {.condition = std::move(condition),
          .prefix = Prefix(encoded.ids),
          .model_name = model_name,
          .model = model};
}

std::string label_for(std::string_view text) { return text.empty() ? "(empty)" : make_edges_visible(text); }

std::string values_label(const PlaceholderValues& values) {
  std::vector<std::string> labels;
  for (const auto& [name, value] : values) labels.push_back(label_for(value));
  return fmt::to_string(fmt::join(labels, ", "));
}

void number_repeated_labels(std::vector<PlannedCondition>& planned) {
  std::map<std::string, int> uses;
  for (PlannedCondition& each : planned) {
    if (const int use = ++uses[each.condition.label]; use > 1)
      each.condition.label += fmt::format(" ({})", use);
  }
}

}  // namespace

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
       .help = "A Hub id, with an optional @revision, or a folder; give several to compare them."},
      {.name = "vary",
       .type = FieldType::placeholders,
       .default_json = "{}",
       .help = "Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several "
               "names "
               "give every combination."},
      {.name = "start",
       .type = FieldType::choice,
       .default_json = R"("tokenizer")",
       .choices = {"auto", "tokenizer", "newline", "none"},
       .help = "What goes before the text: the model's BOS token, else its EOS (auto); whatever transformers "
               "adds, "
               "which for GPT-2 is nothing (tokenizer); a line break; or nothing."},
      {.name = "chat",
       .type = FieldType::choice,
       .default_json = R"("off")",
       .choices = {"auto", "on", "off"},
       .help = "Put the prompt into the model's chat template, as the user's turn. auto does so if there is "
               "one."},
      {.name = "system", .default_json = R"("")", .help = "With chat, the system message."},
      {.name = "prefill", .default_json = R"("")", .help = "With chat, the start of the assistant's turn."},
      {.name = "special",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Read <|endoftext|> and the like in your text as special tokens, not as plain text."},
  };
}

std::vector<PlannedCondition> plan_conditions(const Request& request, std::span<const std::string> settings,
                                              RunContext& context) {
  const std::vector<GivenPrompt> prompts = read_prompts(request, context);
  const std::vector<std::string> models = request.texts("model");
  check_condition_count(prompts.size() * models.size() * settings.size());
  const bool only_values_differ = request.texts("prompt").size() == 1;

  std::vector<PlannedCondition> planned;
  for (const GivenPrompt& prompt : prompts) {
    for (const std::string& model : models) {
      PlannedCondition each = plan_one(prompt, model, request, context);
      const std::string prompt_label = label_for(each.condition.prompt);
      for (each.setting = 0; each.setting < settings.size(); ++each.setting) {
        std::vector<std::string> parts;
        if (prompts.size() > 1)
          parts.push_back(only_values_differ ? values_label(prompt.values) : prompt_label);
        if (models.size() > 1) parts.push_back(model);
        if (settings.size() > 1) parts.push_back(settings[each.setting]);
        each.condition.label = parts.empty() ? prompt_label : fmt::to_string(fmt::join(parts, " · "));
        planned.push_back(each);
      }
    }
  }
  number_repeated_labels(planned);
  const auto chats =
      std::ranges::count_if(planned, [](const PlannedCondition& each) { return each.condition.chat; });
  if (chats > 0 && chats < std::ssize(planned)) {
    context.warn(
        "Some conditions use a chat template and others do not, so their prompts differ as well as their "
        "models.");
  }
  return planned;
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

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/sampler.h"
#include "core/tokenizer.h"
#include "request/field.h"
#include "workers/engines.h"

namespace otherwords {

// All of a sampler's settings but its temperature.
[[nodiscard]] inline Fields truncation_fields(SamplerSettings& sampler) {
  Fields fields{option(&sampler.top_k, {.name = "top_k",
                                        .minimum = 0,
                                        .maximum = 1'000'000,
                                        .help = "Draw only from this many likeliest tokens. 0 keeps all."})};
  for (const Truncation& each : truncations)
    fields.push_back(option(&(sampler.*each.value), {.name = each.name, .maximum = 1, .help = each.help}));
  return fields;
}

[[nodiscard]] inline Field engine_field(EngineChoice& choice) {
  return option(&choice.engine, {.name = "engine",
                                 .choices = {"auto", "own", "transformers"},
                                 .help = "Who runs the models that write text. auto takes our own engine "
                                         "where it can, llama.cpp for a GGUF file, and else transformers."});
}

[[nodiscard]] inline Field device_field(EngineChoice& choice) {
  return option(
      &choice.device,
      {.name = "device", .help = "Where they run: cpu, mps, cuda or cuda:N. Unless you choose, on the cpu."});
}

// Which models read a text, and how it becomes their tokens.
struct PromptOptions {
  std::vector<std::string> model{"openai-community/gpt2"};
  std::vector<Placeholder> vary;
  std::string vary_table;
  std::string start = "auto";
  std::string chat = "off";
  std::vector<std::string> system;
  std::vector<Conversation> messages;
  std::string prefill;
  std::string reasoning = "auto";
  bool special = false;
  int max_requests = 200;
  EngineChoice runs_on;

  [[nodiscard]] bool has_messages() const { return !std::ranges::all_of(messages, &Conversation::empty); }
  [[nodiscard]] bool has_chat_text() const {
    return !std::ranges::all_of(system, &std::string::empty) || !prefill.empty() || has_messages();
  }
  [[nodiscard]] TypedSpecials typed_specials() const {
    return special ? TypedSpecials::as_tokens : TypedSpecials::as_text;
  }

  // All but the next.
  Fields reading_fields() {
    return {
        option(&model, {.name = "model",
                        .letter = 'm',
                        .help = "A Hub id with an optional @revision, a folder, URL#name or server:name; "
                                "give several to compare them."}),
        option(&vary, {.name = "vary",
                       .help = "Values for <NAME> in the prompt, one condition each. A value may be empty or "
                               "spaces. Several names give every combination."}),
        option(&vary_table,
               {.name = "vary_table",
                .from_file = true,
                .help = "Values that go together, such as John and he: a table with a column for each "
                        "placeholder and a row for each item. Its other columns go into every CSV. Over "
                        "HTTP, the file's content."}),
        option(&start, {.name = "start",
                        .choices = {"auto", "tokenizer", "newline", "none"},
                        .help = "What goes before the text: the token that begins a document for this model "
                                "(auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); "
                                "a line break; or nothing."}),
        option(&chat, {.name = "chat",
                       .choices = {"auto", "on", "off"},
                       .help = "Put the prompt into the model's chat template, as the user's turn. auto does "
                               "so if there is one."}),
        option(&system, {.name = "system",
                         .one_is_plain = true,
                         .help = "With chat, the system message. Give several to compare them; '' is none."}),
        option(
            &messages,
            {.name = "messages",
             .from_file = true,
             .one_is_plain = true,
             .help = "The conversation before the prompt, such as few-shot examples: a JSON list of {role, "
                     "content}. It turns chat on. With no prompt, its last user turn is the prompt. Give "
                     "several to compare them; '' is none."}),
        option(&prefill, {.name = "prefill", .help = "With chat, the start of the assistant's turn."}),
        option(&reasoning, {.name = "reasoning",
                            .choices = {"auto", "off", "on", "low", "medium", "high"},
                            .help = "With chat, whether and how much a model that can reason does so before "
                                    "it replies. auto leaves that to the model."}),
        option(
            &special,
            {.name = "special",
             .help = "Read <|endoftext|> and the like in your text as special tokens, not as plain text."})};
  }

  Field max_requests_field() {
    return option(&max_requests, {.name = "max_requests",
                                  .minimum = 0,
                                  .maximum = 1e9,
                                  .help = "Refuse a run that needs more requests than this to hosted "
                                          "services, and say how many it needs."});
  }
};

// The same with the prompts that the models continue.
struct Prompts : PromptOptions {
  std::vector<std::string> prompt;
  std::vector<std::vector<TokenId>> prompt_token_ids;

  Fields prompt_fields() {
    return Fields{option(&prompt, {.name = "prompt",
                                   .positional = true,
                                   .help = "The text to continue; give several to compare them. An empty one "
                                           "begins at the model's start token."}),
                  option(&prompt_token_ids,
                         {.name = "prompt_token_ids",
                          .type = FieldType::token_ids,
                          .help =
                              "Exactly what the model reads, with any start token, in place of a prompt."})} +
           reading_fields();
  }
};

}  // namespace otherwords

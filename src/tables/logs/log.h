#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/sampler.h"
#include "record/json.h"
#include "tables/table.h"

// Logs in the formats of services and evaluation tools. Each format is known by the structure of its entries,
// and has one reader in this folder and one row in log.cpp.
namespace otherwords::logs {

// What every reader gives. Whatever a format does not say is empty.
struct Reply {
  std::string text;
  std::string reasoning;
  std::optional<Finish> finish;
  std::optional<std::string> prompt;  // A conversation has a turn on each line, after its role.
  std::string item;
  std::string target;
  std::optional<bool> correct;
  NamedTexts settings;  // Such as `model` and `temperature`.

  // Unless the value is null, or the setting is there already.
  void set(std::string_view name, const Json& value);
};

// The state of one file's reading.
struct Log {
  const Json* head = nullptr;   // What stands around the entries, in a log that is one object.
  std::vector<Reply> replies;   // Those of the entry that is being read.
  bool is_passed_over = false;  // The entry rightly has no reply of its own.
  Reply unfinished;             // What a stream has given of its next reply.
  std::map<std::string, std::string>
      first_filters;  // By question, in a log that repeats each for every filter.
};

struct Format {
  std::string_view name;
  bool (*matches)(const Json& entry);
  void (*read)(const Json& entry, Log& log);
};

// Null if it is of no known format.
[[nodiscard]] const Format* format_of(const Json& entry);

// A service's reply may lie inside an entry, beside its request, as in the results of a batch.
extern const Format openai_chat, openai_responses, anthropic, gemini, ollama;
extern const Format lm_eval, inspect, promptfoo, sharegpt, messages, alpaca_eval, mt_bench;

// promptfoo's CSV, as the entries that its JSON has, each with its line.
[[nodiscard]] bool is_promptfoo_table(std::string_view content);
[[nodiscard]] std::vector<std::pair<int, Json>> promptfoo_entries(const Table& table);

// For the readers. A path is keys parted by dots, and gives null where it leads nowhere.
[[nodiscard]] const Json& at(const Json& value, std::string_view path);
[[nodiscard]] const Json& first_at(const Json& value, std::initializer_list<std::string_view> paths);
// No items unless it is a list.
[[nodiscard]] std::span<const Json> list_at(const Json& value, std::string_view path);
// Empty for null.
[[nodiscard]] std::string text_at(const Json& value, std::string_view path);

// Adds a message's content, which is a text or a list of parts, and says whether it had any text or
// reasoning.
bool add_content(const Json& content, Reply& reply);
// Sets the prompt, which is a text or the turns before the reply.
void set_prompt(const Json& prompt, Reply& reply);
void set_prompt(std::span<const Json> turns, Reply& reply);
void set_sampler(const Json& settings, Reply& reply);
// `user`, `assistant` or another, whatever the format calls it.
[[nodiscard]] std::string role_of(const Json& turn);
[[nodiscard]] const Json& content_of(const Json& turn);

}  // namespace otherwords::logs

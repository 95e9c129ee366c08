#include "cli/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/settings.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "core/byte_sizes.h"
#include "models/model_catalog.h"
#include "remote/address.h"
#include "request/prompt_options.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string list_text(std::span<const ModelEntry> models) {
  std::size_t id_columns = 0;
  for (const ModelEntry& model : models) id_columns = std::max(id_columns, model.id.size());
  const auto row = [&](std::string_view id, std::string_view task, std::string_view size,
                       std::string_view state, std::string_view engine) {
    return fmt::format("{:<{}}  {:<14}  {:>7}  {:<10}  {}\n", id, id_columns, task, size, state, engine);
  };
  std::string text = row("model", "task", "size", "state", "engine");
  for (const ModelEntry& model : models) {
    const std::string_view state = model.cached ? "cached" : "suggested";
    text += row(make_visible(model.id), model.task ? name_of(*model.task) : "",
                model.size_bytes ? describe_bytes(*model.size_bytes) : "",
                model.problem ? "cannot run" : state, model.problem ? "none" : model.engine);
  }
  return text + "\nAny Hub id or folder can be named too. For details: otherwords models describe MODEL\n";
}

std::string shown_value(const Json& value) {
  if (value.is_boolean()) return value == true ? "yes" : "no";
  if (value.empty()) return "none";
  if (!value.is_array()) return value.is_string() ? make_visible(value.get<std::string>()) : value.dump();
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(shown_value(item));
  return fmt::to_string(fmt::join(items, ", "));
}

std::string description_text(const Json& description) {
  std::string text;
  for (const auto& [key, value] : description.items()) {
    const bool is_size = key.ends_with("_bytes");
    std::string name = is_size ? key.substr(0, key.rfind('_')) : key;
    std::ranges::replace(name, '_', ' ');
    text += fmt::format("{:<17}{}\n", name, is_size ? describe_bytes(value) : shown_value(value));
  }
  return text;
}

struct ModelsSettings : Verb, EngineSettings {
  EngineChoice choice;
  bool json = false;

  Fields fields() {
    return {
        words_field("\"list\" shows the cached and suggested models. \"describe MODEL...\" reads a "
                    "model's small files only. \"pull MODEL...\" downloads its current revision. \"setup\" "
                    "installs transformers, for the models that our own engine cannot run. \"allow MODEL\" "
                    "lets a model run its own code, and \"forbid MODEL\" takes that back."),
        engine_field(choice), device_field(choice), json_field(json), offline_field()};
  }

  void run();
};

void ModelsSettings::run() {
  if (is("list", 1)) {
    const std::vector<ModelEntry> models = list_models({}, choice);
    return write_standard_output(json ? record_json(ModelList{models}) + "\n" : list_text(models));
  }
  if (is("setup", 1)) return set_up_transformers();
  if (is("allow", 2) || is("forbid", 2)) {
    const std::unique_ptr<ModelFiles> files = open_model_files(words.back(), {.offline = offline}, {});
    allow_own_code(*files, is("allow", 2));
    return write_standard_output(fmt::format("{} may {} run its own code{}.\n", make_visible(files->id()),
                                             is("allow", 2) ? "now" : "not",
                                             files->revision() ? ", at commit " + *files->revision() : ""));
  }
  if (words.size() < 2 || (words.front() != "describe" && words.front() != "pull")) {
    throw Error(ErrorCode::bad_request,
                "That is not something that models does; write models list, models setup, models describe "
                "MODEL, models pull MODEL, models allow MODEL or models forbid MODEL.");
  }

  const HubOptions hub{.offline = offline};
  RunContext context{.monitor = {.stop = stop_on_interrupt()}};
  Json descriptions = Json::array();
  {
    const StatusLine status(context);
    for (const std::string& name : std::span(words).subspan(1)) {
      if (remote::parse_model_address(name)) {
        throw Error(ErrorCode::bad_request,
                    "That model is on a server; describe it with otherwords servers probe.");
      }
      descriptions.push_back(words.front() == "pull" ? pull_model({name, hub, choice}, context.monitor)
                                                     : describe_model({name, hub, choice}, context.monitor));
    }
  }
  std::string text;
  for (const Json& description : descriptions)
    text += (text.empty() ? "" : "\n") + description_text(description);
  write_standard_output(json ? write_json({{"models", descriptions}}) + "\n" : text);
}

}  // namespace

Command models_command() {
  return command_of<ModelsSettings>("models",
                                    "List, describe or download models, and set up what runs them.");
}

}  // namespace otherwords

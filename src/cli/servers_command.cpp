#include "cli/servers_command.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/interrupt.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "models/server_catalog.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string shown_text(const Json& text) { return make_visible(text.get<std::string>()); }

std::string views_text(const Json& model) {
  if (model["obstacles"].is_null()) return "not probed yet";
  std::vector<std::string> views;
  for (const auto& [view, obstacle] : model["obstacles"].items()) {
    if (obstacle.is_null()) views.push_back(view);
  }
  return fmt::to_string(fmt::join(views, ", "));
}

std::string server_text(const Json& server) {
  std::string text = fmt::format("{}  {}  {}", shown_text(server["name"]), shown_text(server["url"]),
                                 server["kind"].is_null() ? "not reached yet" : shown_text(server["kind"]));
  if (!server["key_env"].is_null())
    text += fmt::format("  key in {}{}", shown_text(server["key_env"]),
                        server["key_is_set"] == true ? "" : ", which is not set");
  text += '\n';
  for (const Json& model : server["models"])
    text += fmt::format("  {}  {}\n", shown_text(model["id"]), views_text(model));
  return text;
}

// Of one server, or of all if `name` is empty.
std::string servers_text(const Json& list, const std::string& name) {
  std::string text;
  for (const Json& server : list["servers"]) {
    if (name.empty() || server["name"] == name) text += server_text(server);
  }
  if (!name.empty()) return text;
  std::vector<std::string> presets;
  for (const Json& preset : list["presets"]) presets.push_back(preset["name"]);
  return fmt::format(
      "{}\nTo add one: otherwords servers add NAME URL [--key-env VARIABLE]\nThese need no URL: {}\n",
      text.empty() ? "No server is registered.\n" : text, fmt::join(presets, ", "));
}

Request server_request(const Request& settings, std::span<const std::string> words) {
  Json given{{"name", words[1]}, {"url", words.size() > 2 ? words[2] : ""}};
  for (const Field& field : server_fields().subspan(2))
    given[std::string(field.name)] = settings.value(std::string(field.name));
  return {server_fields(), given};
}

std::string describe_server_model(const Json& model) {
  const Json& server = model["server"];
  std::string text = fmt::format("{:<10}{}\n{:<10}{} at {}\n{:<10}{}\n", "model", shown_text(model["id"]),
                                 "server", shown_text(server["kind"]), shown_text(server["url"]), "values",
                                 shown_text(server["values"]));
  for (const auto& [form, name] : {std::pair("text", "prompts"), std::pair("chat", "chats")}) {
    const Json& can = server[form];
    text +=
        fmt::format("{:<10}{}\n", name,
                    can["accepted"] == false ? "not taken"
                                             : fmt::format("sent as {}, up to {} alternatives",
                                                           can["token_ids"] == true ? "token ids" : "text",
                                                           can["top_k"].get<int>()));
  }
  for (const auto& [view, obstacle] : model["obstacles"].items())
    text += fmt::format("{:<10}{}\n", view, obstacle.is_null() ? "works" : shown_text(obstacle));
  return text;
}

}  // namespace

Command servers_command() {
  Command command{
      .name = "servers",
      .summary = "List, add, probe or remove the servers that run models.",
      .fields = {
          {.name = "words",
           .repeated = true,
           .positional = true,
           .default_json = R"(["list"])",
           .help = "\"list\" contacts no server. \"add NAME [URL]\" registers one for -m NAME:model. \"probe "
                   "NAME\" lists its models anew, and \"probe NAME:model\" tries what it can do with one. "
                   "\"remove NAME\" forgets it."},
          {.name = "json", .type = FieldType::flag, .default_json = "false", .help = "Print JSON."}}};
  command.fields.insert(command.fields.end(), server_fields().begin() + 2, server_fields().end());
  return command;
}

void run_servers_command(const Request& settings) {
  const std::vector<std::string> words = settings.texts("words");
  const auto is = [&](std::string_view verb, std::size_t count) {
    return words.front() == verb && words.size() == count;
  };
  RunContext context{.monitor = {.stop = stop_on_interrupt()}};
  context.monitor.warn = [&](const std::string& text) { context.warn(text); };
  Json model;
  if (const StatusLine status(context); is("add", 2) || is("add", 3)) {
    add_server(server_request(settings, words), KeyVariables::any, context.monitor);
  } else if (is("probe", 2)) {
    model = probe_server(words[1], context.monitor);
  } else if (is("remove", 2)) {
    remove_server(words[1]);
  } else if (!is("list", 1)) {
    throw Error(ErrorCode::bad_request,
                "That is not something that servers does; write servers list, add NAME URL, probe NAME or "
                "remove NAME.");
  }
  if (settings.flag("json"))
    return write_standard_output(write_json(model.is_null() ? servers_json() : model) + "\n");
  write_standard_output(model.is_null() ? servers_text(servers_json(), words.size() > 1 ? words[1] : "")
                                        : describe_server_model(model));
}

}  // namespace otherwords

#include "cli/commands.h"

#include <fmt/format.h>

#include "cli/settings.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "ops/server_request.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string views_text(const ServerModel& model) {
  if (!model.obstacles) return "not probed yet";
  std::vector<std::string_view> views;
  for (std::size_t i = 0; const std::string_view view : names_of(View())) {
    if (!model.obstacles->by_view[i++]) views.push_back(view);
  }
  return fmt::to_string(fmt::join(views, ", "));
}

std::string server_text(const ServerEntry& server) {
  const ServerSettings& settings = server.settings;
  std::string text = fmt::format("{}  {}  {}", make_visible(settings.name), make_visible(settings.url),
                                 make_visible(server.kind.value_or("not reached yet")));
  if (!settings.key_variable.empty())
    text += fmt::format("  key in {}{}", make_visible(settings.key_variable),
                        server.key_is_set() ? "" : ", which is not set");
  text += '\n';
  for (const ServerModel& model : server.models)
    text += fmt::format("  {}  {}\n", make_visible(model.id), views_text(model));
  return text;
}

// Of one server, or of all if `name` is empty.
std::string servers_text(const ServerList& list, const std::string& name) {
  std::string text;
  for (const ServerEntry& server : list.servers) {
    if (name.empty() || server.settings.name == name) text += server_text(server);
  }
  if (!name.empty()) return text;
  std::vector<std::string_view> presets(list.presets.size());
  std::ranges::transform(list.presets, presets.begin(), &ServerPreset::name);
  return fmt::format(
      "{}\nTo add one: otherwords servers add NAME URL [--key-env VARIABLE]\nThese need no URL: {}\n",
      text.empty() ? "No server is registered.\n" : text, fmt::join(presets, ", "));
}

std::string describe_server_model(const ServerModel& model) {
  const ServerFacts& server = *model.server;
  std::string text =
      fmt::format("{:<10}{}\n{:<10}{} at {}\n{:<10}{}\n", "model", make_visible(model.id), "server",
                  make_visible(server.kind), make_visible(server.url), "values", name_of(server.values));
  for (const auto& [can, name] : {std::pair(server.text, "prompts"), std::pair(server.chat, "chats")}) {
    text += fmt::format("{:<10}{}\n", name,
                        can.accepted ? fmt::format("sent as {}, up to {} alternatives",
                                                   can.token_ids ? "token ids" : "text", can.top_k)
                                     : "not taken");
  }
  for (std::size_t i = 0; const std::string_view view : names_of(View()))
    text += fmt::format("{:<10}{}\n", view, make_visible(model.obstacles->by_view[i++].value_or("works")));
  return text;
}

struct ServersSettings : Verb {
  bool json = false;
  ServerRequest added;

  Fields fields() {
    return Fields{words_field("\"list\" contacts no server. \"add NAME [URL]\" registers one for -m "
                              "NAME:model. \"probe NAME\" lists its models anew, and \"probe NAME:model\" "
                              "tries what it can do with one. \"remove NAME\" forgets it."),
                  json_field(json)} +
           added.option_fields();
  }

  void run() {
    RunContext context{.monitor = {.stop = stop_on_interrupt()}};
    context.monitor.warn = [&](const Warning& warning) {
      context.warn(warning.code, warning.field, warning.text);
    };
    std::optional<ServerModel> model;
    if (const StatusLine status(context); is("add", 2) || is("add", 3)) {
      added.server.name = words[1];
      added.server.url = words.size() > 2 ? words[2] : "";
      added.add(KeyVariables::any, context.monitor);
    } else if (is("probe", 2)) {
      model = probe_server(words[1], context.monitor);
    } else if (is("remove", 2)) {
      remove_server(words[1]);
    } else if (!is("list", 1)) {
      throw Error(ErrorCode::bad_request,
                  "That is not something that servers does; write servers list, add NAME URL, probe NAME or "
                  "remove NAME.");
    }
    if (json)
      return write_standard_output((model ? record_json(*model) : record_json(list_servers())) + "\n");
    write_standard_output(model ? describe_server_model(*model)
                                : servers_text(list_servers(), words.size() > 1 ? words[1] : ""));
  }
};

}  // namespace

Command servers_command() {
  return command_of<ServersSettings>("servers", "List, add, probe or remove the servers that run models.");
}

}  // namespace otherwords

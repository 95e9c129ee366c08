#include "cli/arguments.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/help.h"
#include "request/document.h"
#include "request/limits.h"

namespace otherwords {
namespace {

using FieldsByOption = std::map<const CLI::Option*, const Field*>;

class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::span<const Command> commands) : commands_(commands) {}

  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
    const auto command = std::ranges::find(commands_, app->get_name(), &Command::name);
    return command == commands_.end() ? Formatter::make_help(app, name, mode) : command_help(*command);
  }

  std::string make_usage(const CLI::App* /*app*/, std::string name) const override {
    return fmt::format("\nUsage: {0} COMMAND [OPTIONS]\n       {0} COMMAND --help\n", name);
  }

 private:
  std::span<const Command> commands_;
};

void add_field(CLI::App& app, const Field& field, int argc, FieldsByOption& fields) {
  if (field.positional) {
    // One option for each argument, since a list would read "[a, b]" as two values.
    fields[app.add_option(value_name(field), CLI::callback_t(), "")] = &field;
    for (int i = 1; i < std::min<int>(argc, limits::conditions + 2); ++i) {
      fields[app.add_option(fmt::format("more{}", i))->group("")] = &field;
    }
    return;
  }
  const std::string names = (field.letter == 0 ? "" : fmt::format("-{},", field.letter)) + flag_name(field);
  CLI::Option* option =
      field.type == FieldType::flag ? app.add_flag(names) : app.add_option(names, CLI::callback_t(), "");
  fields[option->type_name(value_name(field))->take_all()] = &field;
}

// In the reverse order, as CLI11 takes them. It would give `--system=` the next argument for its value.
std::vector<std::string> arguments_of(const CLI::App& app, std::span<const char* const> given) {
  const std::vector<const CLI::App*> named = app.get_subcommands(
      [&](const CLI::App* each) { return !given.empty() && each->check_name(given.front()); });
  const auto takes_value = [&](const std::string& name) {
    const CLI::Option* option =
        named.empty() || !name.starts_with('-') ? nullptr : named.front()->get_option_no_throw(name);
    return option != nullptr && option->get_expected_min() > 0;
  };
  std::vector<std::string> arguments;
  bool has_options = true;
  bool is_value = false;
  for (const std::string each : given) {
    const std::string name = each.substr(0, each.size() - 1);
    if (has_options && !is_value && each.ends_with('=') && takes_value(name)) {
      arguments.insert(arguments.end(), {name, ""});
      continue;
    }
    arguments.push_back(each);
    has_options = has_options && (is_value || each != "--");
    is_value = !is_value && takes_value(each);
  }
  std::ranges::reverse(arguments);
  return arguments;
}

Json number_or_text(const std::string& text) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return text;
  constexpr double largest_exact = 0x1p53;
  if (number == std::floor(number) && std::abs(number) <= largest_exact)
    return static_cast<std::int64_t>(number);
  return number;
}

Json typed_value(const Field& field, std::string text) {
  if (field.type == FieldType::flag)
    return text == "true" || text == "false" ? Json(text == "true") : Json(text);
  if (field.type == FieldType::integer || field.type == FieldType::number) return number_or_text(text);
  if (field.type == FieldType::overrides || field.type == FieldType::object)
    return parse_json(text, fmt::format("The value of {}", flag_name(field)));
  if (field.type != FieldType::token_ids) return text;
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  std::istringstream words(text);
  Json ids = Json::array();
  for (std::string word; words >> word;) ids.push_back(number_or_text(word));
  return ids;
}

}  // namespace

std::optional<Invocation> parse_arguments(std::span<const Command> commands, int argc,
                                          const char* const* argv) {
  CLI::App app("Shows the other words that a language model could have written.", "otherwords");
  app.formatter(std::make_shared<HelpFormatter>(commands));
  app.get_formatter()->label("Subcommands", "Commands");
  app.set_version_flag("--version", fmt::format("otherwords {}", program_version()));
  app.require_subcommand(1);
  FieldsByOption fields;
  for (const Command& command : commands) {
    CLI::App& parser =
        *app.add_subcommand(std::string(command.name), std::string(command.summary))->group("Commands");
    for (const Field& field : command.fields) add_field(parser, field, argc, fields);
  }

  try {
    app.parse(arguments_of(app, std::span(argv, argc).subspan(1)));
  } catch (const CLI::Success& success) {
    app.exit(success);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty()) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("\"{}\" is not a command; otherwords --help lists them.", argv[1]));
    }
    throw Error(ErrorCode::bad_request, fmt::format("{}; see otherwords {} --help.", error.what(),
                                                    app.get_subcommands().front()->get_name()));
  }

  const CLI::App& parser = *app.get_subcommands().front();
  Invocation invocation{.command = &*std::ranges::find(commands, parser.get_name(), &Command::name)};
  std::map<const CLI::Option*, std::size_t> uses;
  for (const CLI::Option* option : parser.parse_order()) {
    invocation.arguments.push_back({fields.at(option), option->results().at(uses[option]++)});
  }
  return invocation;
}

void add_argument(const Field& field, const std::string& value, Json& request) {
  Json& slot = request[std::string(field.name)];
  if (field.type == FieldType::placeholders) {
    const std::size_t equals = value.find('=');
    if (equals == std::string::npos) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("{0} {1} has no value; write {0} {1}=VALUE, once for each value.",
                              flag_name(field), value));
    }
    slot[value.substr(0, equals)].push_back(value.substr(equals + 1));
  } else if (field.repeated) {
    slot.push_back(typed_value(field, value));
  } else if (slot.is_null() || field.type == FieldType::flag) {
    slot = typed_value(field, value);
  } else {
    throw Error(ErrorCode::bad_request, fmt::format("{} takes one value; give it once.", flag_name(field)));
  }
}

void read_arguments(const Fields& fields, std::span<const Argument> arguments) {
  Json given = Json::object();
  for (const auto& [field, value] : arguments) add_argument(*field, value, given);
  read_fields(fields, given);
}

std::string value_name(const Field& field) {
  if (field.from_file) return "FILE";
  switch (field.type) {
    case FieldType::integer:
      return "N";
    case FieldType::number:
      return field.choices.empty() ? "X" : fmt::format("X|{}", fmt::join(field.choices, "|"));
    case FieldType::word_list:
      return "NAME|FILE";
    case FieldType::overrides:
    case FieldType::object:
      return "JSON";
    case FieldType::flag:
      return "";
    case FieldType::choice:
      return fmt::to_string(fmt::join(field.choices, "|"));
    case FieldType::placeholders:
      return "NAME=VALUE";
    case FieldType::token_ids:
      return "ID,ID,...";
    case FieldType::conversation:
    case FieldType::file:
    case FieldType::text:
      break;
  }
  std::string name(field.name.substr(field.name.rfind('_') + 1));
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
  return name;
}

std::string default_text(const Field& field) {
  Json value = value_json(field);
  if (value.is_array() && !value.empty()) value = Json(value.front());
  if (value.empty() || value.is_boolean()) return "";
  return value.is_string() ? value.get<std::string>() : fmt::to_string(value.get<double>());
}

}  // namespace otherwords

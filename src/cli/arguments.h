#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/json.h"
#include "request/field.h"

// The command line in terms of fields. Only arguments.cpp knows the parsing library.
namespace otherwords {

struct Argument {
  const Field* field;
  std::string value;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  Fields fields;  // Bound to settings that `run` keeps alive.
  std::function<void(std::span<const Argument>)> run;
};

struct Invocation {
  const Command* command;
  std::vector<Argument> arguments;  // In the order given.
};

// Prints help or the version if that is what was asked for, and then returns nothing.
[[nodiscard]] std::optional<Invocation> parse_arguments(std::span<const Command> commands, int argc,
                                                        const char* const* argv);

// Adds the argument to a request as its field's JSON type. A value that is not of that type is added as
// text, so that the request's own check reports it.
void add_argument(const Field& field, const std::string& value, Json& request);

// Sets the members that the arguments name.
void read_arguments(const Fields& fields, std::span<const Argument> arguments);

// A command whose `Settings` have `fields` and `run`.
template <typename Settings>
[[nodiscard]] Command command_of(std::string_view name, std::string_view summary, Settings blank = {}) {
  const auto settings = std::make_shared<Settings>(std::move(blank));
  return {name, summary, settings->fields(), [settings](std::span<const Argument> arguments) {
            read_arguments(settings->fields(), arguments);
            settings->run();
          }};
}

// What follows the flag in help, such as "N" or "NAME=VALUE".
[[nodiscard]] std::string value_name(const Field& field);

// The default as one would type it. Empty where there is none worth showing.
[[nodiscard]] std::string default_text(const Field& field);

}  // namespace otherwords

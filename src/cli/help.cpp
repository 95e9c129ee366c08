#include "cli/help.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "terminal/terminal.h"

namespace otherwords {
namespace {

struct Opening {
  std::string_view command;
  std::array<std::string_view, 2> examples;  // What follows the command's name.
  std::string_view common_fields;            // If empty, all are.
};

constexpr auto openings = std::to_array<Opening>({
    {"serve", {"-m distilbert/distilgpt2", "--port 8800 --no-open"}, ""},
    {"score",
     {R"("The old man the boats.")", "--table stimuli.csv --column sentence -o words.csv"},
     "model table column file context measure per output"},
    {"proofread",
     {R"("She go to school every day.")", "--file story.txt -o corrected.txt"},
     "file diff caution dictionary output"},
    {"tree",
     {R"("The cure for boredom is" -o tree.json)", R"("The <PH> worked as a" --vary PH=man --vary PH=woman)"},
     "model beams length vary list output"},
    {"sample",
     {R"("The cure for boredom is" --count 20 -o cures.json)",
      R"("<PET> like to" --vary PET=Cats --vary PET=Dogs --count 20)"},
     "model count length temperature seed vary output"},
    {"graph", {"before.txt after.txt", "runs.jsonl --by model -o runs.html"}, "column by only phrase output"},
    {"answers",
     {R"("The capital of France is" -a Paris -a Lyon)",
      R"("She poured the <BLANK> into a cup." -a tea -a sand)"},
     "answer list model vary versus within why output"},
    {"show", {"tree.json", "tree.json -o tree.html"}, "output per json"},
    {"continue",
     {"cures.json -o finished.json", "cures.json --more 10 -o more.json"},
     "more allow_servers output"},
    {"replay", {"tree.json", "cures.json -o again.json"}, "allow_servers output"},
    {"history", {"--search boredom", "export runs"}, ""},
    {"models", {"list", "describe openai-community/gpt2"}, ""},
    {"servers", {"add lab http://127.0.0.1:8000", "probe lab"}, ""},
    {"lists", {"", "occupations > occupations.txt"}, ""},
    {"completion", {"bash > otherwords.bash", "fish > otherwords.fish"}, ""},
    {"openapi", {"", "> openapi.json"}, ""},
    {"reference", {"", "> commands.md"}, ""},
});

struct Topic {
  std::string_view heading;
  std::string_view fields;
};

// A field that none of these has is the command's own.
constexpr auto topics = std::to_array<Topic>({
    {"What the model reads",
     "model vary vary_table start chat system messages prefill reasoning special context no_space "
     "prompt_token_ids"},
    {"Reading files",
     "file prompt_file table column header context_column no_context region_column join_by region_mark "
     "parted_by per_file encoding sheet"},
    {"Proofreading", "proofread suggest suggest_at dictionary caution near_misses"},
    {"The graph and its statistics",
     "outline split merge merge_contrasts stop_words phrase pattern no_statistics test_fork fork_samples"},
    {"Studies and outcomes",
     "study item by pool correlate good bad extract extract_last expect check own_outcome diversity outcome "
     "carry"},
    {"Saving and figures", "per diff json output save width layout detail select set excel keep_column"},
    {"Running",
     "engine device max_requests allow_servers threads memory_gb offline request earlier resume more"},
});

std::vector<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

const Opening& opening_of(const Command& command) {
  return openings.at(std::ranges::find(openings, command.name, &Opening::command) - openings.begin());
}

// Moves the named ones out of `rest`, in the order of their names.
std::vector<const Field*> take(std::vector<const Field*>& rest, std::string_view names) {
  std::vector<const Field*> taken;
  for (const std::string& name : words_of(names)) {
    const auto found = std::ranges::find(rest, name, &Field::name);
    if (found == rest.end()) continue;
    taken.push_back(*found);
    rest.erase(found);
  }
  return taken;
}

}  // namespace

std::vector<OptionGroup> option_groups(const Command& command) {
  const std::string_view common = opening_of(command).common_fields;
  std::vector<const Field*> first;
  std::vector<const Field*> rest;
  for (const Field& field : command.fields)
    (field.positional || common.empty() ? first : rest).push_back(&field);
  std::ranges::copy(take(rest, common), std::back_inserter(first));
  std::vector<OptionGroup> groups = {{common.empty() ? "Options" : "Common options", first},
                                     {"More options", {}}};
  for (const Topic& topic : topics) groups.push_back({topic.heading, take(rest, topic.fields)});
  groups[1].fields = rest;
  std::erase_if(groups, [](const OptionGroup& group) { return group.fields.empty(); });
  return groups;
}

std::vector<std::string> examples_of(const Command& command) {
  std::vector<std::string> lines;
  for (const std::string_view rest : opening_of(command).examples)
    lines.push_back(fmt::format("otherwords {}{}{}", command.name, rest.empty() ? "" : " ", rest));
  return lines;
}

std::string option_usage(const Field& field) {
  std::string usage = value_name(field);
  if (!field.positional) usage = flag_name(field) + (usage.empty() ? "" : " " + usage);
  return field.letter == 0 ? usage : fmt::format("-{}, {}", field.letter, usage);
}

std::string command_help(const Command& command) {
  const Terminal terminal{.columns = 80};
  std::string help = terminal.paragraph("", command.summary, Style::plain) + "\nExamples:\n";
  for (const std::string& example : examples_of(command)) help += fmt::format("  {}\n", example);
  for (const auto& [heading, fields] : option_groups(command)) {
    help += fmt::format("\n{}:\n", heading);
    for (const Field* field : fields) {
      const std::string fallback = default_text(*field);
      help += fmt::format("  {}{}\n", option_usage(*field), field->repeated ? " ..." : "");
      help += terminal.paragraph(
          "      ", fmt::format("{}{}", field->help, fallback.empty() ? "" : " Default: " + fallback + "."),
          Style::plain);
    }
  }
  return help;
}

}  // namespace otherwords

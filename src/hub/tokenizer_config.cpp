#include "hub/tokenizer_config.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "hub/json_file.h"

namespace otherwords::hub {
namespace {

using nlohmann::json;

constexpr const char* tokenizer_config_name = "tokenizer_config.json";
constexpr const char* map_name = "special_tokens_map.json";
constexpr const char* list_name = "added_tokens.json";
constexpr const char* extras_key = "extra_special_tokens";
constexpr const char* older_extras_key = "additional_special_tokens";

// In the order in which `transformers` gives ids to those that the vocabulary lacks.
constexpr auto usual_roles = std::to_array<std::string_view>(
    {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token"});

// Null if absent.
json field(const json& object, const std::string& key) { return object.value(key, json()); }

// `token` is a string, which is special, or an object with `content` and any of the flags.
json parse_token(const json& token) {
  const json given = token.is_string() ? json{{"content", token}, {"special", true}} : token;
  json parsed{{"content", given.at("content").get<std::string>()}};
  for (const char* flag : {"special", "single_word", "lstrip", "rstrip"})
    parsed[flag] = given.value(flag, false);
  // Its default follows `special`, which a role may yet switch on.
  if (!field(given, "normalized").is_null()) parsed["normalized"] = given.at("normalized").get<bool>();
  return parsed;
}

json completed(json token) {
  token.emplace("normalized", !token.at("special").get<bool>());
  return token;
}

long id_of_key(const std::string& key) { return std::strtol(key.c_str(), nullptr, 10); }

void merge_older_map(json& settings, const json& older) {
  for (const auto& entry : older.items()) {
    json value = entry.value();
    if (entry.key() == extras_key && value.is_array() && field(settings, extras_key).is_array()) {
      value.insert(value.begin(), settings[extras_key].begin(), settings[extras_key].end());
    } else if (entry.key() != extras_key && value.is_object()) {
      value["special"] = true;
    }
    settings[entry.key()] = value;
  }
}

void read_named_tokens(TokenizerConfig& config, const json& settings) {
  const auto name = [&](const std::string& role, const json& token) {
    config.named_tokens.emplace_back(role, token.is_null() ? json() : parse_token(token));
  };
  for (const std::string_view role : usual_roles) {
    if (settings.contains(role)) name(std::string(role), settings.at(role));
  }
  for (const auto& entry : settings.items()) {
    const bool is_token = entry.value().is_string() || entry.value().contains("content");
    const bool is_usual = std::ranges::find(usual_roles, entry.key()) != usual_roles.end();
    if (entry.key().ends_with("_token") && is_token && !is_usual) name(entry.key(), entry.value());
  }
  const json extras = field(settings, extras_key);
  if (extras.is_object()) {
    for (const auto& entry : extras.items()) name(entry.key(), entry.value());
  }
  for (const json& token : extras.is_array() ? extras : field(settings, older_extras_key)) {
    config.extra_tokens.push_back(parse_token(token));
  }
}

// The older list has no flags, so a token in it is special only if the settings name it.
void read_older_list(TokenizerConfig& config, const json& settings, const json& older) {
  std::set<std::string> specials;
  for (const std::string_view role : usual_roles) {
    if (const json token = field(settings, std::string(role)); !token.is_null()) {
      specials.insert(parse_token(token).at("content").get<std::string>());
    }
  }
  for (const json& token : field(settings, extras_key))
    specials.insert(parse_token(token).at("content").get<std::string>());
  for (const auto& entry : older.items()) {
    config.listed_tokens[entry.value().get<long>()] =
        completed(parse_token({{"content", entry.key()}, {"special", specials.contains(entry.key())}}));
  }
}

}  // namespace

void TokenizerConfig::merge_file_tokens(const json& parts) {
  if (!lists_every_token) {
    for (const auto& entry : parts.at("added_tokens").items())
      listed_tokens[id_of_key(entry.key())] = entry.value();
  }
  const bool names_padding =
      std::ranges::any_of(named_tokens, [](const auto& named) { return named.first == "pad_token"; });
  if (!names_padding && !parts.at("pad_token").is_null()) {
    named_tokens.emplace_back("pad_token", parse_token(parts.at("pad_token")));
  }
}

json TokenizerConfig::tokens_to_add(const json& present) const {
  std::set<std::string> known;
  for (const json& token : present) known.insert(token.at("content").get<std::string>());
  json tokens = json::array();
  for (const auto& [id, token] : listed_tokens) {
    if (std::find(present.begin(), present.end(), completed(token)) == present.end()) tokens.push_back(token);
    known.insert(token.at("content").get<std::string>());
  }

  std::set<std::string> named;
  std::vector<json> specials;
  for (const auto& [role, token] : named_tokens) {
    if (token.is_null()) continue;
    named.insert(token.at("content").get<std::string>());
    specials.push_back(token);
  }
  specials.insert(specials.end(), extra_tokens.begin(), extra_tokens.end());
  for (const json& token : specials) {
    if (!known.contains(token.at("content"))) tokens.push_back(token);
  }
  if (pipeline && pipeline->resets_token_flags) {
    for (const json& token : specials) tokens.push_back(parse_token(token.at("content")));
  }

  for (json& token : tokens) {
    if (named.contains(token.at("content"))) token["special"] = true;
    token = completed(token);
  }
  return tokens;
}

std::map<std::string, std::string> TokenizerConfig::spellings() const {
  std::map<std::string, std::string> by_role;
  for (const auto& [role, token] : named_tokens) {
    if (!token.is_null()) by_role[role] = token.at("content");
  }
  return by_role;
}

TokenizerConfig read_tokenizer_config(ModelFiles& files, bool by_class) {
  json settings = read_json_object(files, tokenizer_config_name);
  if (settings.contains(older_extras_key)) {
    settings.emplace(extras_key, field(settings, older_extras_key));
    settings.erase(older_extras_key);
  }
  const char* blamed = tokenizer_config_name;
  try {
    TokenizerConfig config{.pipeline = by_class ? class_pipeline(files, settings) : std::nullopt,
                           .lists_every_token = settings.contains("added_tokens_decoder"),
                           .add_bos_token = field(settings, "add_bos_token") == true,
                           .add_eos_token = field(settings, "add_eos_token") == true,
                           .chat_template = field(settings, "chat_template")};
    // The older files count only where the newer list is missing, and then they win.
    json older_list = json::object();
    if (config.lists_every_token) {
      for (const auto& entry : settings.at("added_tokens_decoder").items()) {
        config.listed_tokens[id_of_key(entry.key())] = parse_token(entry.value());
      }
    } else {
      const json older_map = read_json_object(files, map_name);
      if (!older_map.empty()) blamed = map_name;
      merge_older_map(settings, older_map);
      older_list = read_json_object(files, list_name);
    }
    // What the files say wins over the class's defaults, even a null.
    json with_defaults = config.pipeline ? config.pipeline->default_tokens : json::object();
    with_defaults.update(settings);
    read_named_tokens(config, with_defaults);
    blamed = list_name;
    read_older_list(config, settings, older_list);
    return config;
  } catch (const json::exception&) {
    throw damaged_file_error(files, blamed, "a token or a setting is malformed");
  }
}

}  // namespace otherwords::hub

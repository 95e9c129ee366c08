#include "hub/tokenizer_config.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "hub/json_file.h"

namespace otherwords::hub {
namespace {

using nlohmann::json;

constexpr const char* config_name = "tokenizer_config.json";

// In the order in which `transformers` gives ids to those that the vocabulary lacks.
constexpr std::array token_roles{"bos_token", "eos_token", "unk_token", "sep_token",
                                 "pad_token", "cls_token", "mask_token"};

json read_object(ModelFiles& files, const std::string& name) {
  json value = read_json_file(files, name);
  if (value.is_array()) throw damaged_file_error(files, name, "it is not a JSON object");
  return value.is_null() ? json::object() : value;
}

// Null if absent.
json field(const json& object, const char* key) { return object.value(key, json()); }

// `token` is a string, or an object with `content` and any of the flags.
AddedToken added_token(const json& token, const json& overrides) {
  json full = token.is_string() ? json{{"content", token}} : token;
  full.update(overrides);
  for (const char* flag : {"special", "single_word", "lstrip", "rstrip"})
    full[flag] = full.value(flag, false);
  full["normalized"] = full.value("normalized", !full.at("special").get<bool>());
  return {.content = full.at("content"), .json = full.dump()};
}

AddedToken special_token(const json& token) { return added_token(token, {{"special", true}}); }

bool is_gpt2_class(ModelFiles& files, const json& settings) {
  json name = field(settings, "tokenizer_class");
  if (name.is_null()) {
    const json model = read_object(files, "config.json");
    name = field(model, "tokenizer_class");
    if (name.is_null()) return field(model, "model_type") == "gpt2";
  }
  return name == "GPT2Tokenizer" || name == "GPT2TokenizerFast";
}

// The class keeps only the file's vocabulary, merges and post-processor, and its added tokens unless the
// settings list their own.
Pipeline apply_gpt2_class(json& settings) {
  // `emplace` keeps what the files say, even a null.
  for (const char* role : {"bos_token", "eos_token", "unk_token"}) settings.emplace(role, "<|endoftext|>");
  const json byte_level{{"type", "ByteLevel"},
                        {"add_prefix_space", field(settings, "add_prefix_space") == true},
                        {"trim_offsets", true}};
  return {.normalizer_json = "null",
          .pre_tokenizer_json = byte_level.dump(),
          .decoder_json = byte_level.dump(),
          .keeps_added_tokens = !settings.contains("added_tokens_decoder")};
}

std::vector<AddedToken> named_tokens(const json& settings) {
  std::vector<AddedToken> tokens;
  for (const char* role : token_roles) {
    if (const json token = field(settings, role); !token.is_null()) tokens.push_back(special_token(token));
  }
  for (const char* list : {"extra_special_tokens", "additional_special_tokens"}) {
    for (const json& token : field(settings, list)) tokens.push_back(special_token(token));
  }
  return tokens;
}

std::vector<AddedToken> added_tokens(const json& settings) {
  const json listed = field(settings, "added_tokens_decoder");
  std::map<long, AddedToken> by_id;
  for (const auto& entry : listed.items()) {
    by_id[std::strtol(entry.key().c_str(), nullptr, 10)] = added_token(entry.value(), json::object());
  }
  std::vector<AddedToken> tokens;
  tokens.reserve(by_id.size());
  for (const auto& entry : by_id) tokens.push_back(entry.second);
  return tokens;
}

std::optional<std::string> content_of(const json& token) {
  if (token.is_null()) return std::nullopt;
  return special_token(token).content;
}

}  // namespace

TokenizerConfig read_tokenizer_config(ModelFiles& files) {
  json settings = read_object(files, config_name);
  const char* last_read = config_name;
  // The older file counts only where the newer list is missing, and then it wins.
  if (!settings.contains("added_tokens_decoder")) {
    const json older = read_object(files, "special_tokens_map.json");
    if (!older.empty()) last_read = "special_tokens_map.json";
    settings.update(older);
  }
  try {
    TokenizerConfig config;
    if (is_gpt2_class(files, settings)) config.pipeline = apply_gpt2_class(settings);
    config.added_tokens = added_tokens(settings);
    config.named_tokens = named_tokens(settings);
    config.bos = content_of(field(settings, "bos_token"));
    config.eos = content_of(field(settings, "eos_token"));
    return config;
  } catch (const json::exception&) {
    throw damaged_file_error(files, last_read, "a special token is malformed");
  }
}

}  // namespace otherwords::hub

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Servers that run models. formats/schemas.json describes each field for users.
namespace otherwords {

struct ServerSettings {
  std::string name;  // Empty for one that is known only by its URL.
  std::string url;
  std::string key_variable;  // The key itself is never stored.
  int parallel = 8;
  int timeout_seconds = 120;
  std::optional<bool> hosted;

  bool operator==(const ServerSettings&) const = default;
};

enum class ServerValues : std::uint8_t { raw, tempered, unknown };

// What a server can do with one form of prompt.
struct PromptAbilities {
  bool accepted = false;
  bool token_ids = false;
  int top_k = 0;
  bool continues = false;
  bool scores = false;
};

// What a probe found for one model.
struct ServerFacts {
  std::string url;
  std::string kind;
  std::string model;
  bool hosted = false;
  PromptAbilities text;
  PromptAbilities chat;
  ServerValues values = ServerValues::unknown;
  std::vector<std::string> refused_fields;
  std::string provider;  // The one that a router is held to.
};

}  // namespace otherwords

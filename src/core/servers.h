#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"

// Servers that run models.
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

NAMED_ENUM(ServerValues, raw, tempered, unknown)

struct PromptAbilities {
  bool accepted = false;
  bool token_ids = false;
  int top_k = 0;
  bool continues = false;
  bool scores = false;

  void visit_fields(FieldVisitor& field) {
    field.record("PromptAbilities", "What a server can do with one form of prompt.");
    field("accepted", accepted);
    field("token_ids", token_ids, "It is sent as token ids, and not as text.");
    field("top_k", top_k, "The most alternatives for a token. 0 if there are no log-probabilities.");
    field("continues", continues, "It goes on from any given start, as a tree needs.");
    field("scores", scores, "It gives the log-probabilities of a given text.");
  }
};

struct ServerFacts {
  std::string url;
  std::string kind;
  std::string model;
  bool hosted = false;
  PromptAbilities text;
  PromptAbilities chat;
  ServerValues values = ServerValues::unknown;
  std::vector<std::string> refused_fields;
  std::string provider;

  void visit_fields(FieldVisitor& field) {
    field.record("ServerFacts", "What a probe found for a model on a server.");
    field("url", url);
    field.choice("kind", kind, {"vllm", "sglang", "llama-server", "ollama", "transformers", "openai"},
                 "`transformers` is a model served by the Python package, and `openai` stands for any other "
                 "server with its routes.");
    field("model", model, "The server's own name for it.");
    field("hosted", hosted, "It may charge for requests.");
    field("values", values,
          "Whether its log-probabilities come before or after the temperature. Documents hold only raw ones, "
          "and null where the server gave others.");
    field("refused_fields", refused_fields, "Sampling fields that it does not take.");
    field("text", text);
    field("chat", chat);
    field.optional("provider", provider,
                   "The provider that a router such as OpenRouter was held to. Absent for other servers.");
  }
};

}  // namespace otherwords

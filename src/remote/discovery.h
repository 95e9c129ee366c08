#pragma once

#include <memory>
#include <string>
#include <vector>

#include "remote/dialect.h"

// Which program a server is, and which models it has.
namespace otherwords::remote {

struct Discovery {
  bool is_router = false;  // It speaks OpenAI's protocol for many providers, as OpenRouter does.
  std::string kind;        // vllm, sglang, llama-server, ollama, transformers, or openai for any other.
  std::string root;
  std::string api;
  std::vector<Listing> models;  // Empty if it lists none.
};

[[nodiscard]] Discovery discover(Connection& connection);

// An empty name chooses the only model.
[[nodiscard]] Listing choose_model(const Discovery& server, const std::string& name, Connection& connection);

[[nodiscard]] std::unique_ptr<Dialect> make_dialect(const Discovery& server, Listing model,
                                                    Connection& connection);

}  // namespace otherwords::remote

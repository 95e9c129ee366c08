#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

// The worker's side of the protocol that src/workers/worker.h describes.
namespace otherwords::gguf {

using Json = nlohmann::json;

struct Refusal : std::runtime_error {
  Refusal(const char* own_kind, const std::string& cause) : std::runtime_error(cause), kind(own_kind) {}

  const char* kind;
};

// Closes the files that it has inherited, and ends the process as soon as the program hangs up.
void attach_to_program();

// Nothing once the program has hung up.
[[nodiscard]] std::optional<Json> receive();
void send(const Json& message);
void send_logits(std::span<const float> row);

}  // namespace otherwords::gguf

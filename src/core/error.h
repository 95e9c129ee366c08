#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace otherwords {

// Each front end maps these once: to an exit status in cli/, to an HTTP status in server/.
enum class ErrorCode : std::uint8_t {
  bad_request,
  too_large,     // Past a stated limit, a model's context or the machine's memory.
  not_found,     // No such model, revision or file.
  forbidden,     // A gated or private model, or a request from a foreign page.
  unsupported,   // An architecture or option that the engine lacks.
  damaged_file,  // A model's file is cut short or is not what its name says.
  network,
  busy,
  conflict,  // A save that builds on another version than the latest.
  cancelled,
  failed,
};

// The values of a request's field among which the user must choose.
struct Choices {
  struct Option {
    std::string value;
    std::optional<int> outputs;
    std::optional<std::string> example;
  };

  std::string field;
  std::vector<Option> options;
};

// The one exception that users see. Its message is one sentence with the cause and the remedy.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  Error(ErrorCode code, const std::string& message, Choices choices)
      : std::runtime_error(message), code_(code), choices_(std::make_shared<Choices>(std::move(choices))) {}

  [[nodiscard]] ErrorCode code() const { return code_; }
  [[nodiscard]] const Choices* choices() const { return choices_.get(); }

 private:
  ErrorCode code_;
  std::shared_ptr<const Choices> choices_;
};

}  // namespace otherwords

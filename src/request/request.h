#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/token.h"
#include "record/json.h"
#include "request/field.h"

namespace otherwords {

struct Placeholder {
  std::string name;
  std::vector<std::string> values;
};

// An operation's inputs, checked against its fields and with every default filled in.
class Request {
 public:
  // Throws a bad request that names the field.
  Request(std::span<const Field> fields, const Json& given);

  // As a document records it, and so without the content of its files.
  [[nodiscard]] std::string json_text() const;

  // With one more choice made. The value is not checked.
  [[nodiscard]] Request with(const std::string& name, const Json& value) const;
  // One for each of the field's objects.
  [[nodiscard]] std::vector<Request> overridden_by(const std::string& name) const;

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] const Json& value(const std::string& name) const;
  [[nodiscard]] int integer(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] std::uint64_t large_integer(const std::string& name) const;
  // Nothing for null or a word.
  [[nodiscard]] std::optional<double> number_if_any(const std::string& name) const;
  [[nodiscard]] std::vector<double> numbers(const std::string& name) const;
  // Names and contents, which last as long as the request.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> files(
      const std::string& name) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] std::vector<int> integers(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::vector<std::vector<TokenId>> token_id_lists(const std::string& name) const;
  [[nodiscard]] std::vector<Placeholder> placeholders(const std::string& name) const;

 private:
  std::shared_ptr<const Json> values_;
  std::vector<std::string> file_fields_;
  std::vector<std::string> unrecorded_fields_;
};

}  // namespace otherwords

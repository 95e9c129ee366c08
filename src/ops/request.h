#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/token.h"
#include "formats/json.h"
#include "ops/field.h"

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

  [[nodiscard]] std::string json_text() const;

  [[nodiscard]] int integer(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] std::vector<int> integers(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::vector<std::vector<TokenId>> token_id_lists(const std::string& name) const;
  [[nodiscard]] std::vector<Placeholder> placeholders(const std::string& name) const;

 private:
  std::shared_ptr<const Json> values_;
};

}  // namespace otherwords

#pragma once

#include <compare>
#include <span>
#include <utility>
#include <vector>

#include "core/token.h"

namespace otherwords {

// Everything that a model has read so far. A value: to fork it, copy it. A model finds its cached work
// by the tokens themselves, so a prefix holds no handle and may outlive any model.
class Prefix {
 public:
  Prefix() = default;
  explicit Prefix(std::vector<TokenId> ids) : ids_(std::move(ids)) {}

  [[nodiscard]] Prefix then(TokenId id) const {
    Prefix longer = *this;
    longer.ids_.push_back(id);
    return longer;
  }

  [[nodiscard]] std::span<const TokenId> ids() const { return ids_; }

  auto operator<=>(const Prefix&) const = default;

 private:
  std::vector<TokenId> ids_;
};

}  // namespace otherwords

#pragma once

#include "core/language_model.h"

namespace otherwords {

// For results that cannot do without a scored token's value.
[[nodiscard]] inline GivenToken known_value(const Prediction& prediction, const ModelInfo& model) {
  if (prediction.given) return *prediction.given;
  throw Error(ErrorCode::unsupported,
              model.reference.id +
                  " gave only a placeholder for a token that this result needs; leave out "
                  "unlikely words, or use another server.");
}

}  // namespace otherwords

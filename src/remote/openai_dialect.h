#pragma once

#include <set>

#include "remote/dialect.h"

namespace otherwords::remote {

// /chat/completions and /completions, as OpenAI and its imitators serve them.
class OpenAiDialect : public Dialect {
 public:
  using Dialect::Dialect;

  [[nodiscard]] Generated negotiate(const Generation& generation) override;
  [[nodiscard]] std::vector<std::string> refused_fields() const override;
  [[nodiscard]] Generated generate(const Generation& generation) override;
  [[nodiscard]] std::vector<WireStep> score(const WirePrompt& prompt, int first, int alternatives) override;

 protected:
  [[nodiscard]] virtual int top_k_that_keeps_all() const { return 0; }
  // For every request that runs the model.
  [[nodiscard]] virtual Wire own_fields() const { return Wire::object(); }
  void leave_out(const std::string& field) { refused_.insert(field); }
  [[nodiscard]] Wire request_for(const Generation& generation) const;
  // Streams, so that a stall shows and a stop string ends the reply.
  [[nodiscard]] Generated follow(const Generation& generation, Wire request) const;

 private:
  std::set<std::string> refused_;
};

}  // namespace otherwords::remote

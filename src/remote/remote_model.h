#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "core/servers.h"
#include "core/tokenizer.h"

namespace otherwords {

// A model behind a server. Its numbers are the server's, which may vary a little from one request to the
// next.
class RemoteModel : public LanguageModel {
 public:
  // Probes the server. `id` is what documents call the model, and `name` what the server does.
  [[nodiscard]] static std::unique_ptr<RemoteModel> connect(const ServerSettings& server,
                                                            const std::string& name, const std::string& id,
                                                            const Monitor& monitor);

  // It asks the server too, and reports to the monitor last given to the model. It lives as long as the
  // model.
  [[nodiscard]] virtual const Tokenizer& tokenizer() const = 0;
  virtual void attend(const Monitor& monitor) = 0;

  // Whether the server still has this model under its name, and would be reached in the same way.
  [[nodiscard]] virtual bool is_current(const ServerSettings& server, const Monitor& monitor) = 0;
};

struct ServerModels {
  std::string kind;
  std::vector<std::string> names;
};

[[nodiscard]] ServerModels list_server_models(const ServerSettings& server, const Monitor& monitor);

}  // namespace otherwords

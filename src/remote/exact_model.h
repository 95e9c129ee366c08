#pragma once

#include <memory>

#include "remote/discovery.h"
#include "remote/remote_model.h"

namespace otherwords::remote {

// A model behind our own dialect, which the Python package serves. It sends its tokenizer's files, and
// reduces whole distributions itself, so it can do all that a local model can.
[[nodiscard]] std::unique_ptr<RemoteModel> connect_exact_model(std::unique_ptr<Connection> connection,
                                                               const Discovery& server, const Listing& model);

}  // namespace otherwords::remote

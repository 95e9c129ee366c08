#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "models/model_pool.h"

namespace otherwords {

struct ServerOptions {
  std::string host;
  int port = 0;  // 0 takes any free port.
  PoolOptions models;
  std::vector<std::string> folders;  // Models for the picker. Beyond loopback, no other folder is loaded.
};

struct PageAddress {
  std::string url;
  std::string token;
  bool owner_needs_token = true;

  [[nodiscard]] std::string with_token() const { return url + "?token=" + token; }
};

// Serves the page and the operations until `stop`.
void serve(const ServerOptions& options, const std::stop_token& stop,
           const std::function<void(const PageAddress&)>& on_listening);

}  // namespace otherwords

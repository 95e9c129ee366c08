#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "ops/model_pool.h"

namespace otherwords {

struct ServerOptions {
  std::string host;
  int port = 0;  // 0 takes any free port.
  PoolOptions models;
  std::vector<std::string> folders;  // Models for the picker. Beyond loopback, no other folder is loaded.
};

// Serves the page and the operations until `stop`. Calls `on_listening` with the page's URL.
void serve(const ServerOptions& options, const std::stop_token& stop,
           const std::function<void(const std::string& url)>& on_listening);

}  // namespace otherwords

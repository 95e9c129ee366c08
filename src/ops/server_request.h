#pragma once

#include <string>

#include "models/server_catalog.h"
#include "request/field.h"

namespace otherwords {

struct ServerNameRequest {
  ServerSettings server;

  Fields fields() {
    return {option(&server.name, {.name = "name", .help = "What goes before the colon in a model's name."})};
  }
};

// A model server to register.
struct ServerRequest : ServerNameRequest {
  std::string hosted = "auto";

  Fields option_fields() {
    return {
        option(&server.key_variable,
               {.name = "key_env", .help = "The environment variable that holds the server's key."}),
        option(&server.parallel, {.name = "parallel",
                                  .minimum = 1,
                                  .maximum = 256,
                                  .help = "The most requests under way at once."}),
        option(&server.timeout_seconds, {.name = "timeout",
                                         .minimum = 1,
                                         .maximum = 86'400,
                                         .help = "How many seconds the server may stay silent."}),
        option(&hosted,
               {.name = "hosted",
                .choices = {"auto", "yes", "no"},
                .help = "Whether it charges for requests, so that a large run must be allowed first. auto "
                        "says so of an https service that is not vLLM, SGLang, llama-server or Ollama."})};
  }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
  Fields fields() {
    return ServerNameRequest::fields() +
           Fields{option(&server.url,
                         {.name = "url", .help = "Unless you choose, that of the preset of this name."})} +
           option_fields();
  }

  void add(KeyVariables allowed, const Monitor& monitor) {
    if (hosted != "auto") server.hosted = hosted == "yes";
    add_server(server, allowed, monitor);
  }
};

}  // namespace otherwords

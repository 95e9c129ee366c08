#include "server/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>

#include "core/platform.h"
#include "ops/job_queue.h"
#include "request/document.h"
#include "request/limits.h"
#include "server/access.h"
#include "server/page_files.h"
#include "server/routes.h"

namespace otherwords {
namespace {

using Handled = httplib::Server::HandlerResponse;

// It also holds an import with JSON's escapes.
std::size_t most_body_bytes() {
  static const std::size_t bytes = largest_document_bytes();
  return bytes;
}

Handled screen_request(const Access& access, const httplib::Request& request, httplib::Response& response) {
  // The library offers no other way to turn these off. It would spend seconds on Brotli for a large
  // document, to save nothing on loopback.
  auto& editable = const_cast<httplib::Request&>(request);
  editable.headers.erase("Accept-Encoding");
  editable.ranges.clear();
  try {
    return access.screen(request, response) ? Handled::Handled : Handled::Unhandled;
  } catch (const Error& error) {
    reply_with_error(error, response);
    return Handled::Handled;
  }
}

// Gives a body to the refusals that the library makes by itself.
Handled explain_refusal(const httplib::Request& /*request*/, httplib::Response& response) {
  if (!response.body.empty()) return Handled::Unhandled;
  if (response.status == 404) {
    reply_with_error({ErrorCode::not_found, "There is no such route; /api/openapi.json lists them."},
                     response);
  } else if (response.status == 413) {
    reply_with_error(
        {ErrorCode::too_large, fmt::format("The request is larger than the limit of {} MB; send less.",
                                           most_body_bytes() / 1'000'000)},
        response);
  } else {
    reply_with_error(
        {ErrorCode::bad_request, "The request is not well-formed HTTP; send JSON with its length."},
        response);
  }
  return Handled::Handled;
}

void configure(httplib::Server& http, const Access& access) {
  // A waiting run holds a thread, and there must be some left to stop it.
  http.new_task_queue = [] {
    return new httplib::ThreadPool((JobQueue::lane_count * limits::waiting_jobs) + 16);
  };
  // On a kept connection, the unread body of a refused request would be read as the next request.
  http.set_keep_alive_max_count(1);
  http.set_tcp_nodelay(true);
  http.set_write_timeout(std::chrono::seconds(60));
  http.set_payload_max_length(most_body_bytes());
  http.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "font-src 'self' data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-cache"}});
  http.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    return screen_request(access, request, response);
  });
  http.set_error_handler(httplib::Server::HandlerWithResponse(explain_refusal));
}

void serve_page_file(const httplib::Request& request, httplib::Response& response) {
  if (const auto file = find_page_file(request.path)) {
    response.set_content(file->content.data(), file->content.size(), file->media_type);
  } else {
    response.status = 404;
  }
}

std::string name_in_url(const std::string& host) {
  if (std::array<char, 256> name{};
      (host == "0.0.0.0" || host == "::") && gethostname(name.data(), name.size() - 1) == 0)
    return name.data();
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

int bind(httplib::Server& http, const ServerOptions& options) {
  const auto listener = std::make_shared<socket_t>();
  // The default, SO_REUSEPORT, would let a second server share a taken port.
  http.set_socket_options([listener](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *listener = socket;
  });
  errno = 0;
  int port = options.port;
  if (port == 0) {
    port = http.bind_to_any_port(options.host);
  } else if (!http.bind_to_port(options.host, port)) {
    port = -1;
  }
  // The library queues only five connections, and a burst of clients would have the others dropped.
  if (port > 0 && listen(*listener, SOMAXCONN) == 0) return port;
  throw Error(
      ErrorCode::failed,
      errno == EADDRINUSE
          ? fmt::format(
                "Port {} is already in use; stop the program that has it, or choose another with --port.",
                options.port)
          : fmt::format("Port {} of {} cannot be opened ({}); choose another with --port or --host.",
                        options.port, options.host, std::generic_category().message(errno)));
}

}  // namespace

void serve(const ServerOptions& options, const std::stop_token& stop,
           const std::function<void(const PageAddress&)>& on_listening) {
  limit_allocator_arenas();
  const Access access(options.host);
  PoolOptions models = options.models;
  if (!is_loopback_name(options.host)) {
    models.hub.only_folders = options.folders;
    models.servers = ServerPolicy::registered;
  }
  JobQueue jobs(models);
  Rescues rescues;
  httplib::Server http;
  configure(http, access);
  add_routes(http, {&jobs, &rescues, options.folders, models.servers, &models});
  http.Get(".*", serve_page_file);
  const int port = bind(http, options);
  on_listening(
      {fmt::format("http://{}:{}/", name_in_url(options.host), port), access.token(), !access.knows_owner()});

  // Asked again and again, because the library ignores a stop that comes before it listens, and a request
  // that was already being read may still add a job.
  const std::jthread stopper([&](const std::stop_token& served) {
    while (!served.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      if (!stop.stop_requested()) continue;
      jobs.stop_all();
      if (http.is_running()) http.stop();
    }
  });
  http.listen_after_bind();
}

}  // namespace otherwords

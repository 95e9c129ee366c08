#include "server/connections.h"

#include <arpa/inet.h>
#include <httplib.h>
#include <unistd.h>
#include <filesystem>
#include <utility>

#include "core/platform.h"

namespace otherwords {
namespace {

class Socket {
 public:
  Socket() : file_(socket(AF_INET, SOCK_STREAM, 0)) {}
  ~Socket() {
    if (file_ >= 0) close(file_);
  }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  [[nodiscard]] int file() const { return file_; }

 private:
  int file_;
};

// With getsockname or getpeername.
Endpoint endpoint_of(int socket, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (ask(socket, address, &size) != 0 || (storage.ss_family != AF_INET && storage.ss_family != AF_INET6) ||
      getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0)
    return {};
  return {host.data(), std::stoi(port.data())};
}

// The library does not show a request's socket, so it is sought among our open files. One that was reset has
// no peer, and is not found.
bool has_left(const httplib::Request& request) {
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", unlisted)) {
    const int socket = std::stoi(entry.path().filename());
    if (endpoint_of(socket, getpeername) == Endpoint{request.remote_addr, request.remote_port} &&
        endpoint_of(socket, getsockname) == Endpoint{request.local_addr, request.local_port})
      return has_peer_closed(socket);
  }
  return !unlisted;
}

}  // namespace

std::optional<uid_t> account_behind(const httplib::Request& request) {
  return socket_owner({request.remote_addr, request.remote_port}, {request.local_addr, request.local_port});
}

bool can_tell_accounts() {
  const Socket listener;
  const Socket client;
  sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* address = reinterpret_cast<sockaddr*>(&loopback);
  socklen_t size = sizeof loopback;
  return bind(listener.file(), address, size) == 0 && listen(listener.file(), 1) == 0 &&
         getsockname(listener.file(), address, &size) == 0 && connect(client.file(), address, size) == 0 &&
         socket_owner(endpoint_of(client.file(), getsockname), endpoint_of(client.file(), getpeername)) ==
             geteuid();
}

std::string result_while_connected(Job::Work work, Lane lane, const Call& call) {
  const std::shared_ptr<Job> job = call.jobs->submit(std::move(work), Job::Reply::result_only, lane);
  while (!job->wait(std::chrono::milliseconds(250)).finished) {
    if (has_left(*call.request)) call.jobs->stop(job->id());
  }
  return job->result();
}

}  // namespace otherwords

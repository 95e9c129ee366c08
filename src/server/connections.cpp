#include "server/connections.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <httplib.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <poll.h>
#include <unistd.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

namespace otherwords {
namespace {

class Socket {
 public:
  Socket(int family, int type, int protocol) : file_(socket(family, type | SOCK_CLOEXEC, protocol)) {}
  ~Socket() {
    if (file_ >= 0) close(file_);
  }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  [[nodiscard]] int file() const { return file_; }

 private:
  int file_;
};

struct Endpoint {
  std::string address;
  int port = 0;

  bool operator==(const Endpoint&) const = default;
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

// For kernels without sock_diag. It is slow on a busy machine, since it lists every socket. See proc_net(5).
std::optional<uid_t> owner_in_table(int family, const inet_diag_sockid& id) {
  const auto spelled = [&](std::span<const std::uint32_t> address, std::uint16_t port) {
    return fmt::format("{:08X}:{:04X}", fmt::join(address.first(family == AF_INET ? 1 : 4), ""), ntohs(port));
  };
  const std::string ends =
      fmt::format(": {} {} ", spelled(id.idiag_src, id.idiag_sport), spelled(id.idiag_dst, id.idiag_dport));
  std::ifstream table(family == AF_INET ? "/proc/net/tcp" : "/proc/net/tcp6");
  for (std::string line; std::getline(table, line);) {
    const std::size_t at = line.find(ends);
    if (at == std::string::npos) continue;
    std::string other;
    uid_t uid = 0;
    std::uint64_t inode = 0;
    std::istringstream(line.substr(at + ends.size())) >> other >> other >> other >> other >> uid >> other >>
        inode;
    if (inode != 0) return uid;
  }
  return std::nullopt;
}

// Asks for the one TCP socket with these ends, as sock_diag(7) describes.
std::optional<uid_t> owner_of(const Endpoint& own, const Endpoint& peer) {
  struct {
    nlmsghdr header;
    inet_diag_req_v2 query;
  } question{};
  question.header = {
      .nlmsg_len = sizeof question, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST};
  const int family = own.address.find(':') == std::string::npos ? AF_INET : AF_INET6;
  question.query = {
      .sdiag_family = static_cast<std::uint8_t>(family), .sdiag_protocol = IPPROTO_TCP, .idiag_states = ~0U};
  inet_diag_sockid& id = question.query.id;
  id = {.idiag_sport = htons(own.port),
        .idiag_dport = htons(peer.port),
        .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
  if (inet_pton(family, own.address.c_str(), id.idiag_src) != 1 ||
      inet_pton(family, peer.address.c_str(), id.idiag_dst) != 1)
    return std::nullopt;

  struct {
    nlmsghdr header;
    inet_diag_msg found;
  } answer{};
  const Socket kernel(AF_NETLINK, SOCK_DGRAM, NETLINK_SOCK_DIAG);
  if (send(kernel.file(), &question, sizeof question, 0) < 0 ||
      std::cmp_less(recv(kernel.file(), &answer, sizeof answer, MSG_DONTWAIT), sizeof answer) ||
      answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY)
    return owner_in_table(family, id);
  // A closed socket has no inode and is reported as root's. In the place of a missing one, the kernel may
  // give a listener.
  if (answer.found.idiag_inode == 0 || answer.found.id.idiag_dport != id.idiag_dport) return std::nullopt;
  return answer.found.idiag_uid;
}

// The library does not show a request's socket, so it is sought among our open files. One that was reset has
// no peer, and is not found.
bool has_left(const httplib::Request& request) {
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", unlisted)) {
    pollfd socket{.fd = std::stoi(entry.path().filename()), .events = POLLRDHUP};
    if (endpoint_of(socket.fd, getpeername) == Endpoint{request.remote_addr, request.remote_port} &&
        endpoint_of(socket.fd, getsockname) == Endpoint{request.local_addr, request.local_port})
      return poll(&socket, 1, 0) > 0;
  }
  return !unlisted;
}

}  // namespace

std::optional<uid_t> account_behind(const httplib::Request& request) {
  return owner_of({request.remote_addr, request.remote_port}, {request.local_addr, request.local_port});
}

bool can_tell_accounts() {
  const Socket listener(AF_INET, SOCK_STREAM, 0);
  const Socket client(AF_INET, SOCK_STREAM, 0);
  sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* address = reinterpret_cast<sockaddr*>(&loopback);
  socklen_t size = sizeof loopback;
  return bind(listener.file(), address, size) == 0 && listen(listener.file(), 1) == 0 &&
         getsockname(listener.file(), address, &size) == 0 && connect(client.file(), address, size) == 0 &&
         owner_of(endpoint_of(client.file(), getsockname), endpoint_of(client.file(), getpeername)) ==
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

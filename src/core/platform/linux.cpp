#include "core/platform.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <span>
#include <sstream>
#include <utility>
#include <vector>

namespace otherwords {
namespace {

// The number after `key` in a file of "key number" lines.
std::optional<std::uint64_t> read_entry(const std::filesystem::path& path, std::string_view key) {
  std::ifstream file(path);
  std::uint64_t value = 0;
  for (std::string word; file >> word;) {
    if (word == key && file >> value) return value;
  }
  return std::nullopt;
}

// This process's control group and those above it, each of which may set a limit.
std::vector<std::filesystem::path> control_groups() {
  std::vector<std::filesystem::path> groups{"/sys/fs/cgroup"};
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4))) groups.push_back(groups.back() / part);
  }
  return groups;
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

}  // namespace

int usable_processors() {
  cpu_set_t allowed;
  int processors = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  std::int64_t quota = 0;
  std::int64_t period = 0;
  const auto limit_to_quota = [&] {
    if (quota > 0 && period > 0)
      processors = static_cast<int>(std::clamp<std::int64_t>(quota / period, 1, processors));
  };
  for (const auto& group : control_groups()) {
    if (std::ifstream(group / "cpu.max") >> quota >> period) limit_to_quota();
  }
  // Version 1 of control groups, as a container sees it.
  if (std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota &&
      std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period) {
    limit_to_quota();
  }
  return processors;
}

std::uint64_t available_memory_bytes() {
  constexpr std::uint64_t kibibyte = 1024;
  std::uint64_t available = std::numeric_limits<std::uint64_t>::max();
  const auto limit_to = [&](std::uint64_t limit, std::uint64_t used) {
    available = std::min(available, limit - std::min(limit, used));
  };
  if (const auto free = read_entry("/proc/meminfo", "MemAvailable:")) limit_to(*free * kibibyte, 0);
  for (const auto& group : control_groups()) {
    // Cached files count against the limit too, but give way when memory is needed.
    if (std::uint64_t limit = 0; std::ifstream(group / "memory.max") >> limit) {
      limit_to(limit, read_entry(group / "memory.stat", "anon").value_or(0));
    }
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    limit_to(limit.rlim_cur, read_entry("/proc/self/status", "VmSize:").value_or(0) * kibibyte);
  }
  return available;
}

std::uint64_t resident_memory_bytes() { return read_entry("/proc/self/status", "VmRSS:").value_or(0) * 1024; }

std::filesystem::path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

char** environment() { return environ; }

void prefer_huge_pages(void* start, std::size_t size_bytes) { madvise(start, size_bytes, MADV_HUGEPAGE); }

void prefer_small_pages(void* start, std::size_t size_bytes) { madvise(start, size_bytes, MADV_NOHUGEPAGE); }

void merge_into_huge_pages(void* start, std::size_t size_bytes) {
  // MADV_COLLAPSE, which older headers lack. Before Linux 6.1 it fails, and the system merges in its own
  // time.
  constexpr int collapse = 25;
  madvise(start, size_bytes, collapse);
}

void populate_pages(void* start, std::size_t size_bytes) {
  // MADV_POPULATE_WRITE, which older headers lack. Before Linux 5.14 it fails, and pages come when written.
  constexpr int populate_write = 23;
  madvise(start, size_bytes, populate_write);
}

void return_freed_memory() { malloc_trim(0); }

// Each arena keeps what was freed in it, and by default there are eight for each processor.
void limit_allocator_arenas() { mallopt(M_ARENA_MAX, 4); }

std::string address_opener() {
  return std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr ? "xdg-open" : "";
}

bool open_socket_pair(std::array<int, 2>& ends) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
}

std::ptrdiff_t send_without_signal(int socket, std::string_view bytes) {
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

bool has_peer_closed(int socket) {
  pollfd watched{.fd = socket, .events = POLLRDHUP};
  return poll(&watched, 1, 0) > 0;
}

// Asks for the one TCP socket with these ends, as sock_diag(7) describes.
std::optional<unsigned> socket_owner(const Endpoint& own, const Endpoint& peer) {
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
  const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  const bool has_answer =
      send(kernel, &question, sizeof question, 0) >= 0 &&
      std::cmp_greater_equal(recv(kernel, &answer, sizeof answer, MSG_DONTWAIT), sizeof answer) &&
      answer.header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
  if (kernel >= 0) close(kernel);
  if (!has_answer) return owner_in_table(family, id);
  // A closed socket has no inode and is reported as root's. In the place of a missing one, the kernel may
  // give a listener.
  if (answer.found.idiag_inode == 0 || answer.found.id.idiag_dport != id.idiag_dport) return std::nullopt;
  return answer.found.idiag_uid;
}

}  // namespace otherwords

#include "core/platform.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <thread>

#ifdef __APPLE__
#include <mach/mach.h>
#endif

extern "C" char** environ;  // POSIX has it in no header.

namespace otherwords {

int usable_processors() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

// POSIX cannot say what is free, so a quarter is left to the system and to other programs.
std::uint64_t available_memory_bytes() {
  const auto ours = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 4 * 3;
  return ours - std::min(ours, resident_memory_bytes());
}

std::uint64_t resident_memory_bytes() {
#ifdef __APPLE__
  mach_task_basic_info info{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
  return info.resident_size;
#else
  // POSIX knows only the peak, in kibibytes.
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

void prefer_huge_pages(void* /*start*/, std::size_t /*size_bytes*/) {}
void prefer_small_pages(void* /*start*/, std::size_t /*size_bytes*/) {}
void merge_into_huge_pages(void* /*start*/, std::size_t /*size_bytes*/) {}
void populate_pages(void* /*start*/, std::size_t /*size_bytes*/) {}
void return_freed_memory() {}
void limit_allocator_arenas() {}

std::filesystem::path program_path() {
  Dl_info image{};
  dladdr(reinterpret_cast<void*>(&program_path), &image);
  return std::filesystem::weakly_canonical(image.dli_fname);
}

char** environment() { return environ; }

std::string address_opener() { return std::getenv("SSH_CONNECTION") == nullptr ? "open" : ""; }

bool open_socket_pair(std::array<int, 2>& ends) {
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return false;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return true;
}

std::ptrdiff_t send_without_signal(int socket, std::string_view bytes) {
#ifdef SO_NOSIGPIPE
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &yes, sizeof yes);
  return send(socket, bytes.data(), bytes.size(), 0);
#else
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
#endif
}

bool has_peer_closed(int socket) {
  char next = 0;
  const ssize_t count = recv(socket, &next, 1, MSG_PEEK | MSG_DONTWAIT);
  return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

// So the owner needs the token too.
std::optional<unsigned> socket_owner(const Endpoint& /*own*/, const Endpoint& /*peer*/) {
  return std::nullopt;
}

}  // namespace otherwords

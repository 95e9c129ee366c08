#include "workers/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "core/platform.h"

namespace otherwords {
namespace {

// 0 if it cannot be started.
pid_t spawn(std::vector<std::string> command, const posix_spawn_file_actions_t* files,
            const posix_spawnattr_t* attributes) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& each) { return each.data(); });
  pid_t id = 0;
  return posix_spawnp(&id, arguments.front(), files, attributes, arguments.data(), environment()) == 0 ? id
                                                                                                       : 0;
}

int wait_for(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

std::unique_ptr<Process> Process::start(std::vector<std::string> command,
                                        std::span<const int> further_descriptors) {
  auto process = std::make_unique<Process>();
  std::array<int, 2> ends{};
  process->log_.reset(std::tmpfile());
  if (!process->log_ || !open_socket_pair(ends))
    throw Error(ErrorCode::failed,
                "No worker can be started; close some files, or free some room for temporary ones.");
  process->socket_ = ends[0];
  // So that it can compute the next batch while we read the last.
  constexpr int buffer_bytes = 8 << 20;
  setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&files, fileno(process->log_.get()), stream);
  for (const int descriptor : further_descriptors)
    posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, descriptor);
  // In a group of its own it does not get the Ctrl+C that is meant for one run, and its children end with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  process->id_ = spawn(std::move(command), &files, &attributes);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  return process->id_ != 0 ? std::move(process) : nullptr;
}

Process::~Process() {
  if (id_ != 0) std::ignore = end();
  if (socket_ >= 0) close(socket_);
}

void Process::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = send_without_signal(socket_, bytes);
    if (written < 0 && errno != EINTR) return;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

std::optional<std::string> Process::read_until(char delimiter, const Monitor& monitor, Deadline deadline) {
  constexpr int patience_ms = 50;
  for (std::size_t searched = 0;;) {
    if (const std::size_t end = received_.find(delimiter, searched); end != std::string::npos) {
      std::string line = received_.substr(0, end);
      received_.erase(0, end + 1);
      return line;
    }
    searched = received_.size();
    monitor.throw_if_stopped();
    if (std::chrono::steady_clock::now() > deadline) return std::nullopt;
    if (pollfd watched{.fd = socket_, .events = POLLIN}; poll(&watched, 1, patience_ms) < 1) continue;
    std::array<char, 1 << 16> block;
    const ssize_t count = recv(socket_, block.data(), block.size(), 0);
    if (count <= 0) return std::nullopt;
    received_.append(block.data(), count);
  }
}

bool Process::read(std::span<std::byte> into) {
  const std::size_t known = std::min(into.size(), received_.size());
  std::memcpy(into.data(), received_.data(), known);
  received_.erase(0, known);
  for (into = into.subspan(known); !into.empty();) {
    const ssize_t count = recv(socket_, into.data(), into.size(), MSG_WAITALL);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    into = into.subspan(std::max<ssize_t>(count, 0));
  }
  return true;
}

bool Process::has_hung_up() const {
  pollfd watched{.fd = socket_, .events = POLLHUP};
  return poll(&watched, 1, 0) > 0;
}

void Process::wait_for_end(std::chrono::milliseconds patience) const {
  std::array<char, 4096> ignored;
  pollfd watched{.fd = socket_, .events = POLLIN};
  while (poll(&watched, 1, static_cast<int>(patience.count())) > 0 &&
         recv(socket_, ignored.data(), ignored.size(), 0) > 0) {
  }
}

Process::Ending Process::end() {
  // One that is ending by itself keeps its own status.
  kill(-id_, SIGKILL);
  const int status = wait_for(std::exchange(id_, 0));
  std::string tail(2000, '\0');
  const off_t size = lseek(fileno(log_.get()), 0, SEEK_END);
  tail.resize(std::max<ssize_t>(
      pread(fileno(log_.get()), tail.data(), tail.size(), std::max<off_t>(size - std::ssize(tail), 0)), 0));
  tail.erase(tail.find_last_not_of(" \r\n") + 1);
  return {WIFSIGNALED(status) ? WTERMSIG(status) : 0, tail.substr(tail.find_last_of("\r\n") + 1)};
}

bool run_in_terminal(std::vector<std::string> command) {
  const pid_t id = spawn(std::move(command), nullptr, nullptr);
  return id != 0 && wait_for(id) == 0;
}

}  // namespace otherwords

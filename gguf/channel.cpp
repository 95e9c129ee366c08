#include "channel.h"

#include <poll.h>
#include <unistd.h>

#include <iostream>
#include <thread>

namespace otherwords::gguf {
namespace {

void write_all(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(STDIN_FILENO, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) _exit(0);
    bytes = bytes.subspan(std::max<ssize_t>(written, 0));
  }
}

}  // namespace

void attach_to_program() {
  constexpr int most_files = 4096;
  for (int file = STDERR_FILENO + 1; file < most_files; ++file) close(file);
  std::ios::sync_with_stdio(false);
  std::thread([] {
    pollfd channel{.fd = STDIN_FILENO, .events = POLLHUP};
    while (poll(&channel, 1, -1) < 1) {
    }
    _exit(0);
  }).detach();
}

std::optional<Json> receive() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional(Json::parse(line)) : std::nullopt;
}

void send(const Json& message) {
  const std::string line = message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  write_all(std::as_bytes(std::span(line)));
}

void send_logits(std::span<const float> row) { write_all(std::as_bytes(row)); }

}  // namespace otherwords::gguf

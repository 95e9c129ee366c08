#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/monitor.h"

namespace otherwords {

// A child whose standard input is a socket that carries both ways. It ends with this object.
class Process {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  // Null if there is no such program. It has the socket under the `further_descriptors` too.
  [[nodiscard]] static std::unique_ptr<Process> start(std::vector<std::string> command,
                                                      std::span<const int> further_descriptors = {});

  Process() = default;
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // A child that has ended shows at the next read.
  void write(std::string_view bytes) const;

  // Nothing if it has ended, or the time is up. A stop throws, and loses no byte.
  [[nodiscard]] std::optional<std::string> read_until(char delimiter, const Monitor& monitor,
                                                      Deadline deadline = Deadline::max());
  // False if it has ended.
  [[nodiscard]] bool read(std::span<std::byte> into);

  [[nodiscard]] bool has_hung_up() const;
  // Throws away what it still sends.
  void wait_for_end(std::chrono::milliseconds patience) const;

  struct Ending {
    int signal = 0;
    std::string last_line;  // Of what it printed.
  };

  [[nodiscard]] Ending end();

 private:
  pid_t id_ = 0;
  int socket_ = -1;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_{nullptr, std::fclose};
  std::string received_;
};

// With this terminal. Says whether it succeeded.
[[nodiscard]] bool run_in_terminal(std::vector<std::string> command);

}  // namespace otherwords

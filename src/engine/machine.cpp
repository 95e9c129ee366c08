#include "engine/machine.h"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string_view>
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

std::string describe_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 999.5e6) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 999.5e3) return fmt::format("{:.0f} MB", size / 1e6);
  if (size >= 1e3) return fmt::format("{:.0f} kB", size / 1e3);
  return fmt::format("{} bytes", bytes);
}

}  // namespace otherwords

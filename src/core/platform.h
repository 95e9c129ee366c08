#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// All that differs between systems. platform/linux.cpp uses what only Linux has. platform/portable.cpp is for
// macOS, and also builds on Linux with -DOTHERWORDS_PORTABLE=ON, which is how it is tested.
namespace otherwords {

// On Linux, both respect a container's limits.
[[nodiscard]] int usable_processors();
[[nodiscard]] std::uint64_t available_memory_bytes();

// What this process holds now.
[[nodiscard]] std::uint64_t resident_memory_bytes();

// These six are hints, which a system may ignore.
void prefer_huge_pages(void* start, std::size_t size_bytes);
void prefer_small_pages(void* start, std::size_t size_bytes);
void merge_into_huge_pages(void* start, std::size_t size_bytes);
void populate_pages(void* start, std::size_t size_bytes);
void return_freed_memory();
void limit_allocator_arenas();

[[nodiscard]] std::filesystem::path program_path();
[[nodiscard]] char** environment();

// The program that shows an address in the user's browser. Empty where there is no desktop.
[[nodiscard]] std::string address_opener();

// No child inherits them. Returns whether it worked.
[[nodiscard]] bool open_socket_pair(std::array<int, 2>& ends);

// As `send`, but a closed socket gives an error and no SIGPIPE.
[[nodiscard]] std::ptrdiff_t send_without_signal(int socket, std::string_view bytes);

// Whether the other side has closed a connection. It reads nothing.
[[nodiscard]] bool has_peer_closed(int socket);

struct Endpoint {
  std::string address;
  int port = 0;

  bool operator==(const Endpoint&) const = default;
};

// The account that has the TCP socket with these ends. Nothing if the system does not say.
[[nodiscard]] std::optional<unsigned> socket_owner(const Endpoint& own, const Endpoint& peer);

}  // namespace otherwords

#include "cli/commands.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <thread>

#include "cli/settings.h"
#include "cli/status_line.h"
#include "cli/user_files.h"
#include "core/platform.h"
#include "request/prompt_options.h"
#include "server/server.h"
#include "store/database.h"

namespace otherwords {
namespace {

// Every account can read a command's arguments, so a token goes to the browser in a private file.
std::string target_for_browser(const PageAddress& address) {
  if (!address.owner_needs_token) return address.url;
  const std::filesystem::path page = database_path().parent_path() / "open.html";
  std::filesystem::create_directories(page.parent_path());
  write_file(page, "");
  std::filesystem::permissions(page,
                               std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  write_file(page, fmt::format(R"(<meta http-equiv="refresh" content="0; url={}">)", address.with_token()));
  return page;
}

// Where there is no desktop this does nothing, and the printed address serves.
void open_in_browser(const PageAddress& address) {
  std::string program = address_opener();
  if (program.empty()) return;
  std::string url;
  try {
    url = target_for_browser(address);
  } catch (const std::exception&) {
    return;
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  // Otherwise the browser would hold our port after we end, and Ctrl+C would close it too.
  for (int file = STDERR_FILENO + 1; file < 256; ++file) posix_spawn_file_actions_addclose(&files, file);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const std::array<char*, 3> arguments{program.data(), url.data(), nullptr};
  if (pid_t child = 0;
      posix_spawnp(&child, program.c_str(), &files, &attributes, arguments.data(), environment()) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

// At once, since nobody waits for a result, and the history and the downloads survive that.
void end_with_input() {
  std::thread([] {
    for (char ignored = 0; read(STDIN_FILENO, &ignored, 1) > 0;) {
    }
    _exit(0);
  }).detach();
}

struct ServeSettings : EngineSettings {
  std::string host = "127.0.0.1";
  std::vector<std::string> model;
  EngineChoice usual;
  int port = 7341;
  bool no_open = false;
  bool while_input = false;

  Fields fields() {
    return Fields{
               option(&host, {.name = "host",
                              .help = "The address to listen on. Everyone but you needs the token in the URL "
                                      "that is printed, and beyond loopback so do you."}),
               option(&model, {.name = "model",
                               .letter = 'm',
                               .help = "A model's folder, for the page's picker. Beyond loopback, no other "
                                       "folder is loaded."}),
               engine_field(usual),
               device_field(usual),
               option(&port, {.name = "port",
                              .minimum = 0,
                              .maximum = 65535,
                              .help = "The port to listen on; 0 takes any free one."}),
               option(&no_open, {.name = "no_open", .help = "Do not open the page in a browser."}),
               option(&while_input,
                      {.name = "while_input",
                       .help =
                           "End when standard input does, and so with the program that started this one."})} +
           engine_fields();
  }

  void run();
};

void ServeSettings::run() {
  ServerOptions options{.host = host, .port = port, .models = apply_engine_settings(), .folders = model};
  options.models.usual = usual;
  for (const std::string& folder : options.folders)
    std::ignore = open_model_files(folder, options.models.hub, {});
  if (while_input) end_with_input();
  serve(options, stop_on_interrupt(), [&](const PageAddress& address) {
    write_standard_output(fmt::format("otherwords is at {} (Ctrl+C ends it)\n", address.with_token()));
    if (!no_open) open_in_browser(address);
  });
}

}  // namespace

Command serve_command() {
  return command_of<ServeSettings>(
      "serve", "Serve the page and the HTTP interface. This is what runs when no command is given.");
}

}  // namespace otherwords

#include "ops/browser.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>
#include <vector>

#include "core/environment.h"
#include "text/visible.h"

namespace otherwords {
namespace {

bool is_program(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && access(path.c_str(), X_OK) == 0;
}

std::string find_on_path(const std::string& name) {
  if (name.find('/') != std::string::npos) return is_program(name) ? name : "";
  std::istringstream folders(environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (const auto path = std::filesystem::path(folder) / name; path.is_absolute() && is_program(path))
      return path;
  }
  return "";
}

// Playwright installs one with no need for root.
std::string find_playwrights() {
  std::string newest;
  for (const std::string& cache : {environment_variable("PLAYWRIGHT_BROWSERS_PATH"),
                                   environment_variable("HOME") + "/.cache/ms-playwright",
                                   environment_variable("HOME") + "/Library/Caches/ms-playwright"}) {
    std::error_code missing;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             cache, std::filesystem::directory_options::skip_permission_denied, missing)) {
      const std::string name = entry.path().filename();
      if ((name == "chrome-headless-shell" || name == "headless_shell") && is_program(entry.path()))
        newest = std::max(newest, entry.path().string());
    }
  }
  return newest;
}

}  // namespace

std::string find_browser() {
  if (const std::string chosen = environment_variable("OTHERWORDS_BROWSER"); !chosen.empty()) {
    if (std::string found = find_on_path(chosen); !found.empty()) return found;
    throw Error(ErrorCode::failed,
                fmt::format("OTHERWORDS_BROWSER names {}, which is no program; set it to Chrome's or "
                            "Chromium's path.",
                            make_visible(chosen)));
  }
  for (const char* name :
       {"chromium-headless-shell", "chrome-headless-shell", "google-chrome", "google-chrome-stable",
        "chromium", "chromium-browser", "microsoft-edge", "/usr/lib64/chromium-browser/headless_shell",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium"}) {
    if (std::string found = find_on_path(name); !found.empty()) return found;
  }
  if (std::string found = find_playwrights(); !found.empty()) return found;
  throw Error(ErrorCode::failed,
              "Figures are drawn by Chrome or Chromium, and neither was found; install one (apt install "
              "chromium, or with no root: pipx run playwright install --only-shell chromium), or set "
              "OTHERWORDS_BROWSER to its path.");
}

Browser::Browser(Monitor monitor) : monitor_(std::move(monitor)), program_(find_browser()) {
  std::string folder = std::filesystem::temp_directory_path() / "otherwords-browser-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr)
    throw Error(ErrorCode::failed, "The browser needs a temporary folder; set TMPDIR to one with room.");
  profile_ = folder;
}

Browser::~Browser() {
  if (process_) {
    // One that is killed leaves files of its own behind.
    process_->write(std::string(R"({"id":0,"method":"Browser.close"})") + '\0');
    process_->wait_for_end(std::chrono::seconds(3));
  }
  process_.reset();
  std::error_code ignored;
  std::filesystem::remove_all(profile_, ignored);
}

void Browser::fail(std::string_view how) {
  const std::string said = process_ ? process_->end().last_line : "";
  process_.reset();
  throw Error(ErrorCode::failed,
              fmt::format("The browser {} {}{}; free some memory, or name another with OTHERWORDS_BROWSER.",
                          make_visible(program_), how, said.empty() ? "" : " (" + make_visible(said) + ")"));
}

Json Browser::call(std::string_view method, const Json& parameters) {
  Json message = {{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) message["sessionId"] = session_;
  process_->write(write_json(message) + '\0');
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(session_.empty() ? 1 : 15);
  while (const std::optional<std::string> text = process_->read_until('\0', monitor_, deadline)) {
    Json reply = Json::parse(*text, nullptr, false);
    if (!reply.is_object()) fail("gave a reply that cannot be read");
    if (reply.value("method", "") == "Inspector.targetCrashed") fail("crashed");
    if (reply.value("id", 0) != calls_) continue;
    if (reply.contains("error"))
      fail(fmt::format("refused {}: {}", method, reply["error"].value("message", "")));
    return std::move(reply["result"]);
  }
  fail(std::chrono::steady_clock::now() < deadline ? "ended early" : "did not answer");
}

void Browser::open(std::string_view html) {
  std::vector<std::string> command{program_,
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--user-data-dir=" + profile_.string(),
                                   "--host-resolver-rules=MAP * ~NOTFOUND",
                                   "--no-proxy-server",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-breakpad",
                                   "--disable-component-update",
                                   "--disable-dev-shm-usage",
                                   "--disable-extensions",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--disable-sync",
                                   "--font-render-hinting=none",
                                   "--force-color-profile=srgb",
                                   "--hide-scrollbars",
                                   "--password-store=basic",
                                   "--use-mock-keychain"};
  // It does not start as root with its sandbox.
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  command.emplace_back("about:blank");
  process_ = Process::start(std::move(command), std::array{3, 4});
  if (!process_) fail("cannot be started");

  const Json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  call("Inspector.enable", Json::object());
  // The window decides how much detail is legible, so it is the same everywhere.
  call("Emulation.setDeviceMetricsOverride",
       {{"width", 1280}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});

  // Not through a file, which a browser in a snap or a Flatpak could not see. A message has a limit of size.
  constexpr std::size_t part_bytes = std::size_t{4} << 20U;
  evaluate("void (globalThis.parts = [])");
  while (!html.empty()) {
    std::size_t size = std::min(html.size(), part_bytes);
    while (size < html.size() && (static_cast<unsigned char>(html[size]) & 0xC0U) == 0x80U) ++size;
    evaluate(fmt::format("parts.push({})", write_json(html.substr(0, size))));
    html.remove_prefix(size);
  }
  evaluate(
      "new Promise((loaded) => { document.open(); addEventListener('load', () => loaded());"
      " document.write(parts.splice(0).join('')); document.close(); })");
}

Json Browser::evaluate(const std::string& expression) {
  Json reply =
      call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  if (reply.contains("exceptionDetails")) {
    const std::string said = reply["result"].value("description", "no reason given");
    throw Error(ErrorCode::failed, fmt::format("The browser could not draw the page ({}); try a newer one.",
                                               make_visible(said.substr(0, said.find('\n')))));
  }
  return std::move(reply["result"]["value"]);
}

std::string Browser::print() {
  const Json printed =
      call("Page.printToPDF",
           {{"preferCSSPageSize", true}, {"printBackground", true}, {"generateTaggedPDF", false}});
  return from_base64(printed["data"].get_ref<const std::string&>());
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3, '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                  reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  // It counts the padding as bytes.
  bytes.resize(bytes.size() - (text.size() - (text.find_last_not_of('=') + 1)));
  return bytes;
}

}  // namespace otherwords

#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/monitor.h"
#include "record/json.h"
#include "workers/process.h"

namespace otherwords {

// The program that OTHERWORDS_BROWSER names, or an installed Chrome or Chromium. Its error says how to get
// one.
[[nodiscard]] std::string find_browser();

// One tab of a headless browser, driven by the Chrome DevTools Protocol over a pipe. It opens no port, can
// resolve no host, and has a profile of its own. It ends with this object.
class Browser {
 public:
  explicit Browser(Monitor monitor);
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  // Returns when the page has loaded.
  void open(std::string_view html);

  // The value of a JavaScript expression, once it has settled.
  Json evaluate(const std::string& expression);

  // A PDF of the size that the page's style sheet gives.
  [[nodiscard]] std::string print();

 private:
  Json call(std::string_view method, const Json& parameters);
  [[noreturn]] void fail(std::string_view how);

  Monitor monitor_;
  std::string program_;
  std::filesystem::path profile_;
  std::unique_ptr<Process> process_;
  std::string session_;
  int calls_ = 0;
};

// The protocol carries files so.
[[nodiscard]] std::string from_base64(std::string_view text);

}  // namespace otherwords

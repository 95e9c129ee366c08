#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"

namespace otherwords::hub {

// A temporary home folder, and an environment with none of the machine's Hub, proxy or certificate settings.
class Sandbox : public testing::Test {
 public:
  Sandbox();
  ~Sandbox() override;

 protected:
  // Until the test ends. Nothing unsets the variable.
  void set_variable(const std::string& name, const std::optional<std::string>& value);

  std::filesystem::path home;

 private:
  std::map<std::string, std::optional<std::string>> saved_variables_;
};

void write_file(const std::filesystem::path& path, const std::string& content);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);
// Sorted; empty if there is no such folder.
[[nodiscard]] std::vector<std::string> names_in(const std::filesystem::path& folder);

// Passes if `work` throws an Error with this code, in one sentence that has all of `phrases`.
[[nodiscard]] testing::AssertionResult fails_with(const std::function<void()>& work, ErrorCode code,
                                                  const std::vector<std::string>& phrases);

}  // namespace otherwords::hub

#include "workers/python.h"

#include <fmt/format.h>

#include <cstdlib>

#include "core/embedded_file.h"
#include "core/environment.h"
#include "store/database.h"
#include "text/visible.h"
#include "workers/engines.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_worker();

namespace {

std::filesystem::path own_environment() { return database_path().parent_path() / "python"; }

// The one that started us through the package, and those on the path.
std::vector<std::string> users_pythons() {
  std::vector<std::string> pythons{"python3", "python"};
  if (const char* launcher = std::getenv("OTHERWORDS_LAUNCHER")) pythons.insert(pythons.begin(), launcher);
  return pythons;
}

}  // namespace

// It brings its own code, since the Python that has `transformers` need not have our package.
WorkerSetting python_worker(const std::string& model, const std::string& model_type) {
  WorkerSetting setting{
      .model = model,
      .scripts = {{"otherwords/__init__.py", ""}},
      .lacking = fmt::format("{} ({}) runs through transformers 5 and PyTorch, and no Python here has them; "
                             "set OTHERWORDS_PYTHON to one that has, or run: otherwords models setup.",
                             model, make_visible(model_type))};
  for (const auto& [name, content] : embedded_worker())
    setting.scripts.emplace_back(name.ends_with("start.py") ? "start.py" : fmt::format("otherwords/{}", name),
                                 content);
  std::vector<std::string> pythons = users_pythons();
  // Whoever has set ours up wants it used.
  pythons.insert(pythons.begin(), own_environment() / "bin/python");
  if (const std::string chosen = environment_variable("OTHERWORDS_PYTHON"); !chosen.empty())
    pythons = {chosen};
  for (const std::string& python : pythons) setting.commands.push_back({python, "{folder}/start.py"});
  return setting;
}

void set_up_transformers() {
  const std::string folder = own_environment();
  const bool is_made = std::ranges::any_of(users_pythons(), [&](const std::string& python) {
    return run_in_terminal({python, "-m", "venv", folder});
  });
  if (is_made && run_in_terminal({folder + "/bin/python", "-m", "pip", "install", "--upgrade", "torch>=2.4",
                                  "transformers>=5,<6", "accelerate", "peft", "protobuf", "sentencepiece"}))
    return;
  throw Error(ErrorCode::failed,
              "transformers could not be installed, as is said above; install Python 3.10 or later with its "
              "venv module, and check the network.");
}

}  // namespace otherwords

#include "workers/gguf.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/environment.h"
#include "core/platform.h"
#include "engine/kernels/parallel.h"
#include "text/letter_case.h"
#include "text/visible.h"
#include "workers/gguf_tokenizer.h"
#include "workers/worker.h"

namespace otherwords {
namespace {

constexpr std::string_view gguf_suffix = ".gguf";
// A large model comes in parts, with names that end in -00001-of-00003.gguf and so on.
constexpr std::size_t part_mark_size = std::string_view("-00001-of-00003").size();

int part_count(std::string_view name) {
  name.remove_suffix(gguf_suffix.size());
  if (name.size() < part_mark_size || name.substr(name.size() - 9, 4) != "-of-") return 0;
  return static_cast<int>(std::strtol(std::string(name.substr(name.size() - 5)).c_str(), nullptr, 10));
}

std::string stem_of(const std::string& name) {
  return name.substr(0, name.size() - gguf_suffix.size() - (part_count(name) > 0 ? part_mark_size : 0));
}

// What follows the last hyphen or full stop, as Q4_K_M does in model-Q4_K_M.gguf.
std::string quantization_of(const std::string& name) {
  const std::string stem = stem_of(name);
  return stem.substr(stem.find_last_of("-./") + 1);
}

std::vector<std::string> models_among(std::vector<std::string> names) {
  std::erase_if(names, [](const std::string& name) {
    return !name.ends_with(gguf_suffix) || name.find("mmproj") != std::string::npos;
  });
  return names;
}

std::set<std::string> stems_with(const std::string& choice, std::span<const std::string> names) {
  std::set<std::string> stems;
  for (const std::string& name : names)
    if (in_lower_case(quantization_of(name)) == in_lower_case(choice)) stems.insert(stem_of(name));
  return stems;
}

std::string choose_file(const std::string& choice, ModelFiles& files) {
  if (choice.ends_with(gguf_suffix)) return choice;
  std::vector<std::string> names = models_among(files.names(false));
  if (stems_with(choice, names).empty()) names = models_among(files.names(true));
  const std::set<std::string> stems = stems_with(choice, names);
  if (stems.size() == 1) return *std::ranges::find(names, *stems.begin(), stem_of);
  std::set<std::string> offered;
  for (const std::string& name : names)
    if (stems.empty() || stems.contains(stem_of(name)))
      offered.insert(make_visible(stems.empty() ? quantization_of(name) : name));
  if (offered.empty())
    throw Error(ErrorCode::not_found,
                fmt::format("{} has no GGUF file; leave out the colon and what follows it.", files.id()));
  throw Error(
      ErrorCode::not_found,
      fmt::format("{} has {} GGUF file for {}; put one of these after the colon: {}.", files.id(),
                  stems.empty() ? "no" : "more than one", make_visible(choice), fmt::join(offered, ", ")));
}

// Beside the program. In a checkout that lacks it, a script builds it first.
WorkerSetting gguf_worker(const std::string& model) {
  const std::filesystem::path folder = program_path().parent_path();
  WorkerSetting setting{.model = model,
                        .commands = {{folder / "otherwords-gguf"}},
                        .lacking =
                            "The worker for GGUF files is missing; install otherwords again, or set "
                            "OTHERWORDS_GGUF_WORKER to an otherwords-gguf."};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vnni"))
    setting.commands.insert(setting.commands.begin(), {folder / "otherwords-gguf-avx512"});
#endif
  if (folder.parent_path().filename() == "build")
    setting.commands.push_back({folder / "../../scripts/gguf_worker.sh"});
  if (const std::string chosen = environment_variable("OTHERWORDS_GGUF_WORKER"); !chosen.empty())
    setting.commands = {{chosen}};
  return setting;
}

}  // namespace

ModelPlan outline_gguf(const ModelQuery& query, ModelFiles& files) {
  const std::string choice = gguf_choice(query.name).value();
  const std::string chosen = choose_file(choice, files);
  ModelPlan plan{.model_type = "gguf"};
  const int parts = part_count(chosen);
  for (int part = 1; part <= std::max(parts, 1); ++part) {
    const std::string& name = plan.weights.names.emplace_back(
        parts > 0 ? fmt::format("{}-{:05}-of-{:05}.gguf", stem_of(chosen), part, parts) : chosen);
    const std::optional<std::uint64_t> size = files.size_bytes(name);
    if (!size)
      throw Error(ErrorCode::not_found,
                  fmt::format("There is no file {} for {}; check the name.", make_visible(name), files.id()));
    plan.weights.size_bytes += *size;
  }
  plan.memory_bytes = query.device() == "cpu" ? plan.weights.size_bytes : 0;
  plan.info.reference = {.id = files.revision() ? files.id() + ":" + choice : files.id(),
                         .revision = files.revision(),
                         .engine = "llama.cpp",
                         .device = query.device()};
  return plan;
}

ModelPlan plan_gguf(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  ModelPlan plan = outline_gguf(query, files);
  ModelInfo& info = plan.info;
  WorkerSetting setting = gguf_worker(info.reference.id);
  setting.open = {{"do", "open"},
                  {"path", files.require(plan.weights.names.front())},
                  {"device", query.device()},
                  {"threads", thread_count()}};
  plan.runner = std::make_shared<Worker>(setting);
  // The tokenizer has a process of its own, which never waits for the model and outlasts its weights.
  setting.open["vocabulary"] = true;
  const auto reader = std::make_shared<Worker>(std::move(setting));
  const nlohmann::json about = reader->open(monitor);
  plan.tokenizer = make_gguf_tokenizer(reader, about, info.reference.id);
  plan.model_type = about.at("model_type");
  info.reference.engine_version = about.at("version");
  info.reference.precision = about.at("precision");
  info.vocabulary_size = static_cast<int>(about.at("tokens").size());
  info.context_tokens = about.at("context_tokens");
  about.at("end_of_text").get_to(info.end_of_text);
  return plan;
}

}  // namespace otherwords

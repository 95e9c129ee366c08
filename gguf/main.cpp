// Runs one GGUF file for otherwords. llama.cpp aborts on much that it does not like, so it has a process of
// its own.
#include <llama-cpp.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>

#include "channel.h"
#include "sequences.h"
#include "vocabulary.h"

namespace otherwords::gguf {
namespace {

// Room for keys and values is taken at the start, and for a large model it is a gigabyte at this length.
constexpr int most_context_tokens = 8192;

std::string& first_error() {
  static std::string text;
  return text;
}

void keep_errors(ggml_log_level level, const char* text, void* /*unused*/) {
  if (level != GGML_LOG_LEVEL_ERROR) return;
  std::fputs(text, stderr);
  if (first_error().empty()) first_error() = text;
}

std::string setting_of(const llama_model* model, const std::string& key) {
  std::array<char, 128> value{};
  llama_model_meta_val_str(model, key.c_str(), value.data(), value.size());
  return value.data();
}

class Session {
 public:
  Json answer(const Json& request) {
    const std::string action = request.at("do");
    if (action == "open") return open(request);
    if (action == "load") return load();
    if (action == "encode")
      return {{"ids", encode(model_.get(), request.at("text"), request.at("specials"))}};
    std::vector<Text> texts;
    for (const Json& each : request.at("texts")) texts.push_back({each.at("ids"), each.at("first")});
    sequences_.value().compute(texts);
    return Json::object();
  }

 private:
  void read_model(llama_model_params settings) {
    std::array<ggml_backend_dev_t, 1> no_devices{};
    settings.n_gpu_layers = uses_gpu_ ? -1 : 0;
    if (!uses_gpu_) settings.devices = no_devices.data();
    model_.reset(llama_model_load_from_file(path_.c_str(), settings));
    if (model_) return;
    const std::string& cause = first_error();
    const auto says = [&](const char* words) { return cause.find(words) != std::string::npos; };
    throw Refusal(says("unknown") ? "unsupported" : (says("alloc") ? "memory" : "damaged"),
                  cause.substr(cause.find(": ") + 1));
  }

  Json open(const Json& request) {
    path_ = request.at("path");
    threads_ = request.at("threads");
    uses_gpu_ = request.at("device") != "cpu";
    if (uses_gpu_ && !llama_supports_gpu_offload())
      throw Refusal("device", "it was built without one, or finds none");
    llama_model_params settings = llama_model_default_params();
    settings.vocab_only = true;
    read_model(settings);
    const std::string architecture = setting_of(model_.get(), "general.architecture");
    const int trained = std::stoi("0" + setting_of(model_.get(), architecture + ".context_length"));
    context_tokens_ = trained > 0 ? std::min(trained, most_context_tokens) : most_context_tokens;
    if (llama_model_has_encoder(model_.get()) ||
        setting_of(model_.get(), architecture + ".attention.causal") == "false")
      throw Refusal("unsupported", "it is not a causal language model");
    const std::string type = setting_of(model_.get(), "general.file_type");
    Json about = request.value("vocabulary", false) ? describe_vocabulary(model_.get()) : Json::object();
    about.update({{"model_type", architecture},
                  {"context_tokens", context_tokens_},
                  {"version", LLAMA_RELEASE},
                  {"precision",
                   type.empty() ? "unknown" : llama_ftype_name(static_cast<llama_ftype>(std::stoi(type)))}});
    return about;
  }

  Json load() {
    llama_model_params settings = llama_model_default_params();
    settings.check_tensors = true;
    settings.progress_callback = [](float share, void*) {
      send({{"progress", share}});
      return true;
    };
    read_model(settings);
    sequences_.emplace(model_.get(), context_tokens_, threads_);
    return Json::object();
  }

  std::string path_;
  int threads_ = 1;
  bool uses_gpu_ = false;
  int context_tokens_ = 0;
  llama_model_ptr model_;
  std::optional<Sequences> sequences_;
};

}  // namespace
}  // namespace otherwords::gguf

// NOLINTNEXTLINE(bugprone-exception-escape): the program reports a worker that ends, with its last words.
int main() {
  using namespace otherwords::gguf;
  attach_to_program();
  llama_log_set(keep_errors, nullptr);
  llama_backend_init();
  Session session;
  while (const auto request = receive()) {
    try {
      send(session.answer(*request));
    } catch (const Refusal& refusal) {
      send({{"error", refusal.what()}, {"kind", refusal.kind}});
    } catch (const std::bad_alloc&) {
      send({{"error", "an allocation failed"}, {"kind", "memory"}});
    } catch (const std::exception& exception) {
      send({{"error", exception.what()}, {"kind", "failed"}});
    }
  }
}

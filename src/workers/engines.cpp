#include "workers/engines.h"

#include <fmt/format.h>

#include "hub/load_tokenizer.h"
#include "text/pattern.h"
#include "workers/gguf.h"
#include "workers/transformers.h"

namespace otherwords {
namespace {

void check_choice(const ModelQuery& query) {
  thread_local const Pattern known(R"(\A(cpu|mps|cuda(:[0-9]{1,2})?)\z)");
  if (!known.is_found_in(query.device()))
    throw Error(ErrorCode::bad_request,
                "That is no device; give cpu, mps, cuda, or cuda:N for one of several.", "device");
  if (query.choice.engine == "own" && query.device() != "cpu")
    throw Error(ErrorCode::bad_request,
                "Our own engine runs only on the processor; leave out the engine or the device.", "device");
  if (query.choice.engine != "auto" && gguf_choice(query.name))
    throw Error(
        ErrorCode::unsupported,
        fmt::format("{} is a GGUF file, which only llama.cpp runs; leave the engine at auto.", query.name),
        "engine");
}

// Nothing if it is for `transformers`.
std::optional<ModelPlan> plan_for_own_engine(const ModelQuery& query, ModelFiles& files,
                                             bool with_tokenizer) {
  try {
    ModelPlan plan = outline_model(files);
    if (plan.task == Task::causal && (query.choice.engine == "transformers" || query.device() != "cpu"))
      return std::nullopt;
    if (with_tokenizer) plan.tokenizer = load_tokenizer(files);
    return plan;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported || query.choice.engine == "own" || !may_write_text(files))
      throw;
    return std::nullopt;
  }
}

}  // namespace

ModelPlan outline_for_engine(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  check_choice(query);
  if (gguf_choice(query.name)) return outline_gguf(query, files);
  std::optional<ModelPlan> own = plan_for_own_engine(query, files, false);
  return own ? std::move(*own) : outline_for_transformers(query, files, monitor);
}

ModelPlan plan_for_engine(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  check_choice(query);
  if (gguf_choice(query.name)) return plan_gguf(query, files, monitor);
  std::optional<ModelPlan> own = plan_for_own_engine(query, files, true);
  return own ? std::move(*own) : plan_for_transformers(query, files, monitor);
}

}  // namespace otherwords

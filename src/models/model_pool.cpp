#include "models/model_pool.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <system_error>

#include "engine/local_encoders.h"
#include "engine/local_model.h"

#include "explore/word_ends.h"
#include "models/server_catalog.h"

namespace otherwords {
namespace {

// Tokenizers take memory too, so even models that are not loaded are forgotten in time.
constexpr std::size_t most_entries = 12;

// Whether a model that was planned for one choice is what another would give.
bool serves(const ModelPlan& plan, const EngineChoice& planned, const EngineChoice& wanted) {
  if (plan.task != Task::causal) return true;
  const ModelReference& model = plan.info.reference;
  return model.device.value_or("cpu") == (wanted.device.empty() ? "cpu" : wanted.device) &&
         (wanted.engine == planned.engine || wanted.engine == model.engine.value_or("own"));
}

}  // namespace

ModelPool::ModelPool(const PoolOptions& options)
    : ModelPool(options, std::make_shared<ModelBudget>(options.budget_bytes)) {}

ModelPool::ModelPool(const PoolOptions& options, std::shared_ptr<ModelBudget> budget)
    : hub_(options.hub),
      servers_(options.servers),
      has_caches_(options.has_caches),
      usual_(options.usual),
      choice_(usual_),
      budget_(std::move(budget)) {}

ModelPool::Entry& ModelPool::use(const std::string& name, ModelFiles& files, const Monitor& monitor) {
  // A fine-tune may be saved again into its folder while the server runs.
  entries_.remove_if([&](const Entry& entry) {
    if (entry.name != name) return false;
    if (entry.served || !serves(*entry.plan, entry.choice, choice_)) return true;
    return !entry.checked && (entry.revision != files.revision() || !are_current(entry.stamps));
  });
  if (const auto known = std::ranges::find(entries_, name, &Entry::name); known != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, known);
  } else {
    auto [plan, stamps] = budget_->plan({name, hub_, choice_}, files, monitor);
    add({.name = name,
         .revision = files.revision(),
         .choice = choice_,
         .stamps = std::move(stamps),
         .plan = std::move(plan)});
  }

  Entry& entry = entries_.front();
  entry.checked = entry.has_caches = true;
  if (!entry.loaded && !entry.plan->is_loaded()) require_memory(*entry.plan, budget_->loaded_bytes());
  return entry;
}

ModelPool::Entry& ModelPool::add(Entry entry) {
  if (entries_.size() >= most_entries) entries_.pop_back();
  return entries_.emplace_front(std::move(entry));
}

void ModelPool::begin_run(const EngineChoice& choice) {
  choice_.engine = choice.engine == "auto" ? usual_.engine : choice.engine;
  choice_.device = choice.device.empty() && choice.engine != "own" ? usual_.device : choice.device;
  for (Entry& entry : entries_) entry.checked = false;
}

ModelPool::Entry& ModelPool::use(const std::string& name, const remote::ModelAddress& address,
                                 const Monitor& monitor) {
  const auto known = std::ranges::find(entries_, name, &Entry::name);
  // A name such as ckpt:500 is a folder's for as long as that exists.
  if (known != entries_.end() && known->served &&
      (known->checked || known->served->is_current(settings_for(address), monitor))) {
    // A model in its owner's process may have been trained since the last run.
    if (!known->checked && known->plan->info.has_whole_distribution) known->cached_values.clear();
    known->checked = known->has_caches = true;
    known->served->attend(monitor);
    entries_.splice(entries_.begin(), entries_, known);
    return *known;
  }
  if (known != entries_.end()) entries_.erase(known);
  const ServerSettings server = settings_for(address);
  if (servers_ == ServerPolicy::none || (servers_ == ServerPolicy::registered && server.name.empty())) {
    throw Error(ErrorCode::forbidden,
                "That server may not be contacted from here; register it with otherwords servers add on the "
                "machine that runs otherwords.");
  }
  if (hub_.offline && !remote::is_on_this_machine(server.url))
    throw Error(ErrorCode::network,
                fmt::format("{} is on another machine; leave out --offline to reach it.", name));
  const std::shared_ptr<RemoteModel> served = connect_to_model(server, address.model, name, monitor);
  const ModelPlan plan{.model_type = served->info().reference.server->kind,
                       .info = served->info(),
                       .tokenizer = {served, &served->tokenizer()}};
  return add({.name = name, .plan = std::make_shared<ModelPlan>(plan), .served = served});
}

ModelPool::Entry& ModelPool::use(const std::string& name, const Monitor& monitor) {
  if (const auto address = remote::parse_model_address(name)) return use(name, *address, monitor);
  return use(name, *open_model_files(name, hub_, monitor), monitor);
}

std::shared_ptr<const ModelPlan> ModelPool::plan(const std::string& name, const Monitor& monitor) {
  return use(name, monitor).plan;
}

template <typename Model, typename Load>
Model& ModelPool::load_once(const std::string& name, Task task, const Monitor& monitor, Load load) {
  if (remote::parse_model_address(name)) {
    throw Error(
        ErrorCode::unsupported,
        fmt::format("{} is on a server, which only continues texts; choose a local model for this.", name));
  }
  const std::unique_ptr<ModelFiles> files = open_model_files(name, hub_, monitor);
  Entry& entry = use(name, *files, monitor);
  require_task(*entry.plan, task);
  if (!entry.loaded) {
    make_room(*entry.plan);
    budget_->clear_idle_pools(*entry.plan);
    // What is still loaded now may be at work for someone else.
    if (budget_->loaded_bytes() > 0 && !entry.plan->is_loaded()) require_memory(*entry.plan, 0);
    entry.loaded = std::shared_ptr<Model>(load(*files, *entry.plan, monitor));
    entry.stamps.merge(files->stamps());
  }
  return *static_cast<Model*>(entry.loaded.get());
}

LanguageModel& ModelPool::language_model(const std::string& name, const Monitor& monitor) {
  if (remote::parse_model_address(name)) return *use(name, monitor).served;
  return load_once<LanguageModel>(
      name, Task::causal, monitor,
      [&](ModelFiles& files, const ModelPlan& plan, const Monitor& own) -> std::unique_ptr<LanguageModel> {
        if (plan.runner) return plan.runner->load(files, plan, own);
        return LocalModel::load(
            files, plan, own,
            LocalModel::limits_within(plan.architecture, has_caches_ ? budget_->cache_bytes() : 0));
      });
}

MaskedModel& ModelPool::masked_model(const std::string& name, const Monitor& monitor) {
  return load_once<MaskedModel>(name, Task::masked, monitor, load_masked_model);
}

Classifier& ModelPool::classifier(const std::string& name, const Monitor& monitor) {
  return load_once<Classifier>(name, Task::classification, monitor, load_classifier);
}

Embedder& ModelPool::embedder(const std::string& name, const Monitor& monitor) {
  return load_once<Embedder>(name, Task::embedding, monitor, load_embedder);
}

std::shared_ptr<WordEndSets> ModelPool::word_end_sets(const std::string& name, const Monitor& monitor) {
  const std::shared_ptr<const ModelPlan> model = plan(name, monitor);
  if (!model->info.has_whole_distribution) return nullptr;
  const auto kept = cached<std::optional<WordEndSets>>(name, monitor);
  return {kept, kept->has_value() ? &**kept : &kept->emplace(*model->tokenizer, model->info)};
}

bool ModelPool::drop_a_cache() {
  const auto oldest = std::ranges::find(entries_.rbegin(), entries_.rend(), true, &Entry::has_caches);
  if (oldest == entries_.rend()) return false;
  oldest->has_caches = false;
  oldest->cached_values.clear();
  if (oldest->loaded && oldest->plan->task == Task::causal)
    static_cast<LanguageModel*>(oldest->loaded.get())->clear_cache();
  return true;
}

bool ModelPool::drop_a_model(std::size_t kept) {
  if (entries_.size() <= kept) return false;
  entries_.pop_back();
  return true;
}

void ModelPool::make_room(const ModelPlan& plan) {
  // How much a GPU holds is not known here, so it gets one model at a time.
  for (Entry& each : entries_) {
    const std::optional<std::string>& device = each.plan->info.reference.device;
    if (each.plan.get() != &plan && device.value_or("cpu") != "cpu" && device == plan.info.reference.device)
      each.loaded.reset();
  }
  for (Entry& oldest : std::views::reverse(entries_)) {
    if (budget_->has_room_for(plan)) return;
    oldest.loaded.reset();
  }
}

}  // namespace otherwords

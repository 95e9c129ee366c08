#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "engine/model_plan.h"
#include "workers/process.h"

// A model in a process of its own, which only computes logits. python/otherwords/served/worker.py and
// gguf/main.cpp are the other side. Each request and each reply is a line of JSON.
//
//   {"do": "open", ...}                          Reads the small files, and describes the model.
//   {"do": "load"}                               Reads the weights.
//   {"do": "logits", "texts": [{ids, first, source}]}
//                                                Wants a row after each text's token `first`, and each later
//                                                one.
//   {"do": "encode", "text", "specials"}         Only where the worker has the tokenizer.
//
// Before a request's reply may come {"progress": share}, {"notice": text}, and {"rows": [[text, token],
// ...]}, which is followed by those rows as float32. The reply may be {"error": cause, "kind": kind}, or
// {"declines": true} from a program that lacks what it needs.
namespace otherwords {

struct WorkerSetting {
  std::string model;
  // They are tried in turn, in a folder that holds `scripts`. `{folder}` in an argument stands for it.
  std::vector<std::vector<std::string>> commands;
  std::vector<std::pair<std::string, std::string_view>> scripts;
  std::string lacking;  // The error's text if none of them serves.
  nlohmann::json open;
  std::function<void(const Monitor&)> download_more = [](const Monitor&) {
  };  // Such as an adapter's base model.
};

// It starts its process again if that has ended. Threads take turns.
class Worker final : public Runner, public std::enable_shared_from_this<Worker> {
 public:
  // Gets the rows' places and their logits, which it may change.
  using RowsListener =
      std::function<void(std::span<const std::pair<std::size_t, std::size_t>>, std::span<float>)>;

  explicit Worker(WorkerSetting setting) : setting_(std::move(setting)) {}

  [[nodiscard]] nlohmann::json open(const Monitor& monitor);
  [[nodiscard]] nlohmann::json ask(const nlohmann::json& request, const Monitor& monitor);
  void compute(const nlohmann::json& texts, int vocabulary_size, const Monitor& monitor,
               const RowsListener& on_rows);

  [[nodiscard]] std::unique_ptr<LanguageModel> load(ModelFiles& files, const ModelPlan& plan,
                                                    const Monitor& monitor) override;
  [[nodiscard]] bool is_loaded() const override { return users_ > 0; }

  // Ends the process, unless a model uses it.
  void rest();

 private:
  [[nodiscard]] std::unique_lock<std::timed_mutex> take_turn(const Monitor& monitor);
  nlohmann::json start(const Monitor& monitor);
  void prepare(bool needs_weights, const Monitor& monitor);
  // A stop ends the process, since there is no other way to interrupt it.
  nlohmann::json exchange(const nlohmann::json& request, const Monitor& monitor);
  nlohmann::json receive(const Monitor& monitor, const RowsListener& on_rows);
  void receive_rows(const Monitor& monitor, const RowsListener& on_rows);
  [[noreturn]] void refuse(const nlohmann::json& reply);
  [[noreturn]] void report_end();

  WorkerSetting setting_;
  std::timed_mutex mutex_;
  std::atomic<int> users_ = 0;
  std::unique_ptr<Process> process_;
  bool has_weights_ = false;
  std::uint64_t weight_bytes_ = 0;
  // After a stop the weights stay, so the rest of that reply is read and dropped before the next request.
  bool owes_reply_ = false;
  std::vector<std::pair<std::size_t, std::size_t>> unread_rows_;
  std::size_t row_size_ = 0;
};

}  // namespace otherwords

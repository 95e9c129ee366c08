#include "workers/worker_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/checks.h"
#include "engine/distribution.h"
#include "engine/kernels/parallel.h"
#include "workers/worker.h"

namespace otherwords {
namespace {

// Rows are wanted after the token `first` and each later one.
struct WantedRows {
  std::span<const TokenId> ids;
  std::size_t first = 0;
};

// A place among the wanted rows.
struct Asker {
  std::size_t text = 0;
  std::size_t token = 0;
};

// The distinct rows of some texts, and who wants each.
class RowIndex {
 public:
  explicit RowIndex(std::span<const WantedRows> texts) : order_(texts.size()), rows_(texts.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, std::ranges::lexicographical_compare,
                      [&](std::size_t i) { return texts[i].ids; });
    // In that order, a text shares no more with any earlier one than with the last.
    std::span<const TokenId> last;
    std::vector<std::size_t> path;
    for (const std::size_t text : order_) {
      const auto& [ids, first] = texts[text];
      path.resize(std::ranges::mismatch(last, ids).in1 - last.begin());
      path.resize(ids.size(), none);
      last = ids;
      for (std::size_t token = first; token < ids.size(); ++token) {
        const bool is_new = path[token] == none;
        if (is_new) {
          path[token] = askers_.size();
          askers_.emplace_back();
        }
        if (is_new || !rows_[text].empty()) rows_[text].push_back(path[token]);
        askers_[path[token]].push_back({text, token});
      }
    }
  }

  [[nodiscard]] std::span<const std::size_t> order() const { return order_; }
  // Those after its last few tokens, from the first that no earlier text has.
  [[nodiscard]] std::span<const std::size_t> rows_of(std::size_t text) const { return rows_[text]; }
  // Empty from the second time on.
  [[nodiscard]] std::vector<Asker> take_askers(std::size_t row) { return std::exchange(askers_[row], {}); }
  [[nodiscard]] bool is_served() const { return std::ranges::all_of(askers_, &std::vector<Asker>::empty); }

 private:
  static constexpr auto none = static_cast<std::size_t>(-1);

  std::vector<std::size_t> order_;
  std::vector<std::vector<std::size_t>> rows_;
  std::vector<std::vector<Asker>> askers_;
};

class WorkerModel final : public LanguageModel, public DrawsTokens {
 public:
  WorkerModel(const ModelPlan& plan, std::shared_ptr<Worker> worker)
      : info_(plan.info), tokenizer_(plan.tokenizer), worker_(std::move(worker)) {}

  [[nodiscard]] const ModelInfo& info() const override { return info_; }
  [[nodiscard]] Generator generator() override { return this; }

  std::vector<Prediction> next(std::span<const Prefix> prefixes, const PredictionOptions& options,
                               const Monitor& monitor) override {
    std::vector<WantedRows> texts;
    for (const Prefix& each : prefixes) texts.push_back({each.ids(), each.ids().size() - 1});
    std::vector<Prediction> predictions(texts.size());
    for_each_row(texts, monitor, [&](std::span<const Asker> askers, const Softmax& row) {
      const Prediction shared = predict_from(row, options, *tokenizer_);
      for (const Asker& each : askers) predictions[each.text] = shared;
    });
    return predictions;
  }

  std::vector<DrawnToken> draw(std::span<const Draw> draws, const Monitor& monitor) override {
    std::vector<WantedRows> texts;
    for (const Draw& each : draws) {
      texts.push_back({each.prefix.ids(), each.prefix.ids().size() - 1});
      if (!each.watched.empty()) check_readable({&*std::ranges::max_element(each.watched), 1}, info_);
    }
    std::vector<DrawnToken> drawn(texts.size());
    for_each_row(texts, monitor, [&](std::span<const Asker> askers, const Softmax& row) {
      std::vector<std::size_t> indices(askers.size());
      std::ranges::transform(askers, indices.begin(), &Asker::text);
      draw_from(row, indices, draws, *tokenizer_, drawn);
    });
    return drawn;
  }

  std::vector<std::vector<Prediction>> score(std::span<const Passage> passages,
                                             const PredictionOptions& options,
                                             const Monitor& monitor) override {
    std::vector<WantedRows> texts;
    std::vector<std::vector<Prediction>> predictions;
    for (const auto& [ids, first] : passages) {
      if (first < 1 || first >= std::ssize(ids))
        throw Error(ErrorCode::bad_request,
                    "A passage has nothing to score; give a token with one before it.");
      check_readable(std::span(ids).last(1), info_);
      texts.push_back({std::span(ids).first(ids.size() - 1), static_cast<std::size_t>(first) - 1});
      predictions.emplace_back(ids.size() - first);
    }
    for_each_row(texts, monitor, [&](std::span<const Asker> askers, const Softmax& row) {
      const Prediction shared = predict_from(row, options, *tokenizer_);
      for (const auto& [text, token] : askers)
        (predictions[text][token - texts[text].first] = shared).given =
            weigh_token(row, passages[text].ids[token + 1]);
    });
    return predictions;
  }

 private:
  // It is called on several threads.
  using RowUse = std::function<void(std::span<const Asker>, const Softmax&)>;

  [[nodiscard]] std::size_t decoder_start(const WantedRows& text) const {
    if (!info_.source) return 0;
    const std::size_t start = info_.source->decoder_start(text.ids.first(text.first + 1));
    const auto most = static_cast<std::size_t>(info_.context_tokens) / 2;
    if (std::max(start, text.ids.size() - start) <= most) return start;
    throw Error(ErrorCode::too_large,
                fmt::format("{} can read a source of {} tokens, and write as many; shorten them.",
                            info_.reference.id, most));
  }

  // A forced token is certain, as it is in `transformers`.
  void settle_logits(std::span<float> logits, std::size_t written) const {
    for (float& each : logits) each = each < lowest_logit ? lowest_logit : each;
    if (!info_.source || written >= info_.source->forced.size()) return;
    std::ranges::fill(logits, lowest_logit);
    logits[info_.source->forced[written]] = 0;
  }

  void for_each_row(std::span<const WantedRows> texts, const Monitor& monitor, const RowUse& use) {
    // A stop must wait for the rest of a request before the next can begin.
    constexpr std::size_t request_rows = 4096;
    monitor.throw_if_stopped();
    for (const WantedRows& each : texts) check_readable(each.ids, info_);
    RowIndex index(texts);
    std::vector<std::size_t> sent;
    std::size_t rows = 0;
    for (const std::size_t text : index.order()) {
      if (!index.rows_of(text).empty()) sent.push_back(text);
      rows += index.rows_of(text).size();
      if (rows < request_rows) continue;
      request(std::exchange(sent, {}), texts, index, monitor, use);
      rows = 0;
    }
    if (!sent.empty()) request(sent, texts, index, monitor, use);
    if (!index.is_served())
      throw Error(
          ErrorCode::failed,
          fmt::format("The worker of {} left out some logits; choose another model.", info_.reference.id));
  }

  void request(std::span<const std::size_t> sent, std::span<const WantedRows> texts, RowIndex& index,
               const Monitor& monitor, const RowUse& use) {
    nlohmann::json asked;
    for (const std::size_t text : sent) {
      const std::span<const TokenId> ids = texts[text].ids;
      const auto start = static_cast<std::ptrdiff_t>(decoder_start(texts[text]));
      asked.push_back({{"source", std::vector(ids.begin(), ids.begin() + start)},
                       {"ids", std::vector(ids.begin() + start, ids.end())},
                       {"first", ids.size() - start - index.rows_of(text).size()}});
    }
    const std::size_t size = info_.vocabulary_size;
    worker_->compute(asked, info_.vocabulary_size, monitor, [&](auto places, std::span<float> logits) {
      std::vector<std::vector<Asker>> askers;
      for (const auto& [text, token] : places) {
        const std::size_t first = asked.at(text)["first"];
        askers.push_back(index.take_askers(index.rows_of(sent[text])[token - first]));
      }
      parallel_for(static_cast<int>(places.size()), [&](int row) {
        if (askers[row].empty()) return;
        const std::span<float> own = logits.subspan(row * size, size);
        settle_logits(own, places[row].second);
        use(askers[row], distribution_of(own, info_.reference.id));
      });
    });
  }

  ModelInfo info_;
  std::shared_ptr<const Tokenizer> tokenizer_;
  std::shared_ptr<Worker> worker_;
};

}  // namespace

std::unique_ptr<LanguageModel> make_worker_model(const ModelPlan& plan, std::shared_ptr<Worker> worker) {
  return std::make_unique<WorkerModel>(plan, std::move(worker));
}

}  // namespace otherwords

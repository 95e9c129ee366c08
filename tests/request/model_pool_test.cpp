#include "models/model_pool.h"

#include <fstream>

#include "support/fixtures.h"

namespace otherwords {
namespace {

// Whether asking for the model made the pool read its weights.
bool loads(ModelPool& pool, const ModelCopy& model) {
  bool loaded = false;
  std::ignore = pool.language_model(model.folder(), {.report = [&](const Progress&) { loaded = true; }});
  return loaded;
}

TEST(ModelPool, KeepsWhatFitsItsBudgetAndDropsTheLeastRecentlyUsed) {
  const ModelCopy first("gpt2");
  const ModelCopy second("gpt2");
  const ModelCopy third("gpt2");
  ModelPool pool({.budget_bytes = 2 * file_size(first.folder() / "model.safetensors")});
  EXPECT_TRUE(loads(pool, first));
  EXPECT_TRUE(loads(pool, second));
  EXPECT_FALSE(loads(pool, first));
  EXPECT_TRUE(loads(pool, third));
  EXPECT_FALSE(loads(pool, first));
  EXPECT_TRUE(loads(pool, second));
}

TEST(ModelPool, RunsAModelLargerThanItsBudgetAndNoticesWhenItsFolderChanges) {
  const ModelCopy model("gpt2");
  ModelPool pool({.budget_bytes = 1});
  EXPECT_TRUE(loads(pool, model));
  EXPECT_FALSE(loads(pool, model));
  std::ofstream(model.folder() / "training.log") << "step 500";
  pool.begin_run();
  EXPECT_FALSE(loads(pool, model));
  const auto weights = model.folder() / "model.safetensors";
  last_write_time(weights, last_write_time(weights) + std::chrono::seconds(5));
  EXPECT_FALSE(loads(pool, model));  // Not in the middle of a run.
  pool.begin_run();
  EXPECT_TRUE(loads(pool, model));
}

TEST(ModelPool, RefusesAModelTooLargeForTheMachineWithoutReadingItsWeights) {
  const ModelCopy model("gpt2");
  resize_file(model.folder() / "model.safetensors", 8'000'000'000'000);  // Sparse, so it takes no space.
  ModelPool pool({});
  expect_error(ErrorCode::too_large, "needs about 8800.",
               [&] { std::ignore = pool.plan(model.folder(), {}); });
}

}  // namespace
}  // namespace otherwords

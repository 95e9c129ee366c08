#include "engine/attention_plan.h"

namespace otherwords {

AttentionPlan::AttentionPlan(std::span<const Position* const> rows) : places_(rows.size()) {
  // Backwards, so that the rows of one text all use the list that was made for its last.
  std::size_t first = 0;
  for (std::size_t row = rows.size(); row-- > 0;) {
    const Position* last = rows[row]->last_visible;
    const std::size_t count = last->index + 1;
    if (first + count > slots_.size() || slots_[first + count - 1] != last->slot) {
      first = slots_.size();
      slots_.resize(first + count);
      for (const Position* at = last; at != nullptr; at = at->previous) slots_[first + at->index] = at->slot;
    }
    places_[row] = {first, count};
  }
}

}  // namespace otherwords

#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string_view>
#include <vector>

namespace otherwords {

struct PickleValue {
  enum class Kind : std::uint8_t {
    integer,       // `integer`; a bool is 0 or 1.
    other_scalar,  // None, a float, bytes, or an integer beyond 64 bits. Its value is not kept.
    string,        // `text`
    tuple,         // `items`
    list,          // `items`
    dict,          // `items`: key, value, key, value. Also an OrderedDict.
    global,        // `module` and `text`
    call,          // `items`: a global and a tuple of arguments. Noted, never made.
    persistent,    // `items`: the id of something stored outside the pickle.
  };

  Kind kind = Kind::other_scalar;
  std::int64_t integer = 0;
  std::string_view module;
  std::string_view text;
  std::vector<const PickleValue*> items;
};

// A Python pickle of protocol 2 to 5, read as data. Values are shared and may form cycles, so never walk
// them to an unbounded depth. They are owned side by side, which keeps destruction flat too.
class Pickle {
 public:
  using GlobalFilter = std::function<bool(std::string_view module, std::string_view name)>;

  // `bytes` must outlive this. Throws UnsupportedWeights at the first global that is neither OrderedDict nor
  // allowed, and DamagedWeights.
  Pickle(std::string_view bytes, const GlobalFilter& allows);
  Pickle(const Pickle&) = delete;
  Pickle& operator=(const Pickle&) = delete;

  [[nodiscard]] const PickleValue& root() const { return *root_; }

 private:
  std::deque<PickleValue> values_;
  const PickleValue* root_;
};

}  // namespace otherwords

#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// A record is a struct that lists its fields once, with their meaning. Its JSON, its checked reading, its
// schema and its CSV cells all come from that list; record/ has those four passes.
//
//   struct Beam {
//     std::string text;
//     std::optional<double> score;
//
//     void visit_fields(FieldVisitor& field) {
//       field.record("Beam", "One result of a search.");
//       field("text", text, "Without an end-of-text token.");
//       field("score", score, "Null if unknown.");
//     }
//   };
//
//   const std::string json = record_json(beam);  // {"text":" the end","score":-1.5}
//   const Beam again = read_record<Beam>(json);
//
// A field is a bool, a number, a string, a NAMED_ENUM, another record, or an optional or a list of those.
// Fields are written in the order of the list. Reading takes them in any order, and ignores those that it
// does not know.
//
// A visitor lives for one pass on one thread. Several threads may write one record at once.
namespace otherwords {

// A value that is already JSON, and is passed on as it is.
struct JsonText {
  std::string text;

  bool operator==(const JsonText&) const = default;
};

// A JSON object of texts, in order.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

using Names = std::span<const std::string_view>;

// The words of a list such as "eos, stop, length".
[[nodiscard]] inline std::vector<std::string_view> names_in(std::string_view list) {
  std::vector<std::string_view> names;
  for (std::size_t begin = 0; (begin = list.find_first_not_of(", ", begin)) != std::string_view::npos;
       begin += names.back().size())
    names.push_back(list.substr(begin, list.find(',', begin) - begin));
  return names;
}

// An enumeration that JSON spells by its values' names. Only the preprocessor can see those.
#define NAMED_ENUM(Type, ...)                                                  \
  enum class Type : std::uint8_t { __VA_ARGS__ };                              \
  [[nodiscard]] inline Names names_of(Type) {                                  \
    static const std::vector<std::string_view> names = names_in(#__VA_ARGS__); \
    return names;                                                              \
  }

template <typename Enum>
[[nodiscard]] std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

// The name must be one of the enumeration's.
template <typename Enum>
[[nodiscard]] Enum named(std::string_view name) {
  const Names names = names_of(Enum());
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

// For a record's own checks after it is read. Whatever draws a document trusts its indices and offsets.
[[noreturn]] void refuse_damaged(std::string_view cause);

inline void require_index(int index, std::size_t count) {
  if (index < 0 || std::cmp_greater_equal(index, count))
    refuse_damaged("an index or an offset is out of range");
}

inline void require_size(std::size_t size, std::size_t wanted) {
  if (size != wanted) refuse_damaged("two lists that go together differ in length");
}

// One pass over a record. The public members are for `visit_fields`, and the rest for the passes in record/.
class FieldVisitor {
 public:
  virtual ~FieldVisitor() = default;

  // Only then may `visit_fields` change the record other than through its fields.
  [[nodiscard]] bool is_reading() const { return pass_ == Pass::read; }

  // Names the record in the schema. The first call counts, so a record may go on with the fields of its base.
  virtual void record(std::string_view /*name*/, std::string_view /*help*/ = {}) {}

  // Always written. A file must have it, unless it may be null.
  template <typename Value>
  void operator()(std::string_view name, Value& value, std::string_view help = {}) {
    take({.name = name, .help = help}, value);
  }

  // Written, and never read. A pointer or a span spares a copy.
  template <typename Value>
  void derived(std::string_view name, Value value, std::string_view help = {}) {
    if (!is_reading()) take({.name = name, .help = help}, value);
  }

  // The same in every record of its kind.
  void constant(std::string_view name, std::string_view value) {
    if (!is_reading()) take({.name = name, .is_constant = true}, value);
  }
  void constant(std::string_view name, int value) {
    if (!is_reading()) take({.name = name, .is_constant = true}, value);
  }

  // Absent where it is empty. A field that is added to a released record is of this kind, or of the next, so
  // that an old file stays as it was.
  template <typename Value>
  void optional(std::string_view name, Value& value, std::string_view help = {}) {
    take_if_any({.name = name, .help = help}, value);
  }

  // The same, and also a column of each CSV table that has a row for this record.
  template <typename Value>
  void column(std::string_view name, Value& value, std::string_view help = {}) {
    take_if_any({.name = name, .help = help, .is_column = true}, value);
  }

  // Optional too, but written as null where `is_asked` says that the run looked for a value and found none.
  template <typename Value>
  void asked(std::string_view name, std::optional<Value>& value, bool is_asked, std::string_view help) {
    if (pass_ != Pass::write || value || is_asked)
      take({.name = name, .help = help, .is_optional = true}, value);
  }

  // An optional list of an enumeration's names, which a later version may add to.
  void names(std::string_view name, std::optional<std::vector<std::string>>& value, Names known,
             std::string_view help) {
    take_if_any({.name = name, .help = help, .choices = known}, value);
  }

  // Text whose usual values the schema lists. Any other is read too.
  template <typename Value>
  void choice(std::string_view name, Value& value, std::initializer_list<std::string_view> choices,
              std::string_view help = {}) {
    take({.name = name, .help = help, .choices = {choices.begin(), choices.size()}}, value);
  }

  // JsonText, or a list of it, that follows the schema of this name. Without a name it is any object.
  template <typename Value>
  void json(std::string_view name, Value& value, std::string_view schema, std::string_view help = {}) {
    take({.name = name, .help = help, .schema = schema}, value);
  }

  // A member of a part that the record may lack, and null if it does.
  template <typename Part, typename Value>
  void part(std::string_view name, std::optional<Part>& owner, Value Part::* member,
            std::string_view help = {}) {
    if (!is_reading()) return derived(name, owner ? &(*owner.*member) : nullptr, help);
    std::optional<Value> found;
    (*this)(name, found);
    if (found) (owner ? *owner : owner.emplace()).*member = *std::move(found);
  }

  // A list, of which only the items from `first` on are written.
  template <typename Item>
  void tail(std::string_view name, std::vector<Item>& items, std::size_t first, std::string_view help = {}) {
    if (is_reading()) return (*this)(name, items);
    derived(name, std::span(items).subspan(first), help);
  }

  // Any value of the types above. Writing does not change it.
  template <typename Value>
  void visit(Value& value) {
    if constexpr (requires { visit_plain(value); }) {
      visit_plain(value);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
      std::string copy(value);
      visit_plain(copy);
    } else if constexpr (std::is_enum_v<Value>) {
      visit_enum(value);
    } else if constexpr (std::is_integral_v<Value>) {
      visit_whole(value);
    } else if constexpr (is_nullable<Value>) {
      visit_nullable(value);
    } else if constexpr (std::ranges::range<Value>) {
      visit_list(value);
    } else if (enter_record()) {
      value.visit_fields(*this);
      leave_record();
    }
  }

 protected:
  // `describe` goes through a blank record as if it had one of everything.
  enum class Pass : std::uint8_t { write, read, describe };

  struct FieldInfo {
    std::string_view name;
    std::string_view help;
    Names choices;
    std::string_view schema;
    bool is_constant = false;
    bool is_column = false;
    bool is_optional = false;
    bool is_nullable = false;
  };

  explicit FieldVisitor(Pass pass) : pass_(pass) {}

  [[nodiscard]] Pass pass() const { return pass_; }
  void set_pass(Pass pass) { pass_ = pass; }

  // Each `enter` that returns false skips what it would have entered, and has no `leave`.
  virtual bool enter_field(const FieldInfo& info) = 0;
  virtual void leave_field() {}
  virtual bool enter_record() = 0;
  virtual void leave_record() {}
  // Gets the list's size, and returns how many items to visit.
  virtual std::size_t enter_list(std::size_t size) = 0;
  virtual void enter_item(std::size_t /*index*/) {}
  virtual void leave_list() {}
  // Gets whether the value is null, and returns whether to take it as null.
  virtual bool visit_null(bool is_null, bool is_text) = 0;
  virtual void visit_integer(std::int64_t& value, std::int64_t lowest, std::int64_t highest) = 0;
  virtual void visit_name(std::string& name, Names /*names*/) { visit_plain(name); }
  virtual void visit_plain(bool& value) = 0;
  virtual void visit_plain(double& value) = 0;
  virtual void visit_plain(std::string& value) = 0;
  virtual void visit_plain(NamedTexts& /*value*/) {}
  virtual void visit_plain(JsonText& /*value*/) {}

 private:
  template <typename Value>
  static constexpr bool is_nullable = requires(Value value) {
    *value;
    !value;
  };

  template <typename Value>
  static Value& unlocked(const Value& value) {
    return const_cast<Value&>(value);
  }

  template <typename Value>
  void take(FieldInfo info, Value& value) {
    info.is_nullable = is_nullable<Value>;
    // Null in a file, or no field at all, must not leave the value that the record began with.
    if constexpr (is_nullable<Value>) {
      if (is_reading()) value = {};
    }
    if (!enter_field(info)) return;
    visit(value);
    leave_field();
  }

  template <typename Value>
  void take_if_any(FieldInfo info, Value& value) {
    info.is_optional = true;
    if constexpr (is_nullable<Value>) {
      if ((pass_ == Pass::write && !value) || !enter_field(info)) return;
      visit(value ? *value : value.emplace());
      leave_field();
    } else if (pass_ != Pass::write || !value.empty()) {
      take(info, value);
    }
  }

  template <typename Enum>
  void visit_enum(Enum& value) {
    std::string name(name_of(value));
    visit_name(name, names_of(value));
    if (is_reading()) value = named<Enum>(name);
  }

  template <typename Whole>
  void visit_whole(Whole& value) {
    using Limits = std::numeric_limits<Whole>;
    auto wide = static_cast<std::int64_t>(value);
    visit_integer(wide, Limits::min(),
                  static_cast<std::int64_t>(std::min<std::uint64_t>(Limits::max(), INT64_MAX)));
    if (is_reading()) value = static_cast<Whole>(wide);
  }

  // An optional, a shared pointer, or a pointer that is only written.
  template <typename Holder>
  void visit_nullable(Holder& holder) {
    using Value = std::remove_cvref_t<decltype(*holder)>;
    if (visit_null(!holder, std::is_enum_v<Value> || std::is_same_v<Value, std::string>)) return;
    if (pass_ == Pass::write) return visit(unlocked(*holder));
    Value fresh{};
    visit(fresh);
    if constexpr (std::is_same_v<Holder, std::optional<Value>>) {
      holder = std::move(fresh);
    } else if constexpr (!std::is_pointer_v<Holder>) {
      holder = std::make_shared<Value>(std::move(fresh));
    }
  }

  template <typename List>
  void visit_list(List& list) {
    const std::size_t count = enter_list(list.size());
    if constexpr (requires { list.clear(); }) {
      if (is_reading()) list.clear();
    }
    for (std::size_t i = 0; i < count; ++i) {
      enter_item(i);
      if constexpr (requires { list.clear(); }) {
        if (is_reading()) list.emplace_back();
      }
      if (i < list.size()) {
        visit(unlocked(list[i]));
      } else {
        std::ranges::range_value_t<List> blank{};
        visit(blank);
      }
    }
    leave_list();
  }

  Pass pass_;
};

}  // namespace otherwords

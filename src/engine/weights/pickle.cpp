#include "engine/weights/pickle.h"

#include <fmt/core.h>

#include <map>

#include "engine/weights/tensor.h"

namespace otherwords {
namespace {

using Kind = PickleValue::Kind;

// An opcode adds at most one value and copies none, so this bounds time and memory alike. A tensor takes
// about 30.
constexpr int most_opcodes = 1'000'000;

// Named as in Python's pickle.py.
enum class Opcode : std::uint8_t {
  mark = '(',
  empty_tuple = ')',
  stop = '.',
  binbytes = 'B',
  short_binbytes = 'C',
  binfloat = 'G',
  binint = 'J',
  binint1 = 'K',
  binint2 = 'M',
  none = 'N',
  binpersid = 'Q',
  reduce = 'R',
  binunicode = 'X',
  empty_list = ']',
  append = 'a',
  build = 'b',
  global = 'c',
  appends = 'e',
  binget = 'h',
  inst = 'i',
  long_binget = 'j',
  binput = 'q',
  long_binput = 'r',
  setitem = 's',
  tuple = 't',
  setitems = 'u',
  empty_dict = '}',
  proto = 0x80,
  tuple1 = 0x85,
  tuple2 = 0x86,
  tuple3 = 0x87,
  newtrue = 0x88,
  newfalse = 0x89,
  long1 = 0x8a,
  short_binunicode = 0x8c,
  empty_set = 0x8f,
  frozenset = 0x91,
  stack_global = 0x93,
  memoize = 0x94,
  frame = 0x95,
};

void expect(bool condition) {
  if (!condition) throw DamagedWeights("its pickle is malformed");
}

[[noreturn]] void refuse(std::string_view name) {
  throw UnsupportedWeights(
      fmt::format("refers to {}, which is not a plain tensor or a container of them and is never run", name));
}

bool is_ordered_dict(std::string_view module, std::string_view name) {
  return module == "collections" && name == "OrderedDict";
}

class Interpreter {
 public:
  Interpreter(std::string_view bytes, const Pickle::GlobalFilter& allows, std::deque<PickleValue>& values)
      : rest_(bytes), allows_(allows), values_(values) {}

  const PickleValue* run() {
    for (int count = 0; count < most_opcodes; ++count) {
      const auto opcode = static_cast<Opcode>(take_number(1));
      if (opcode == Opcode::stop) return pop();
      step(opcode);
    }
    throw UnsupportedWeights(fmt::format("has a pickle of over {} opcodes", most_opcodes));
  }

 private:
  void step(Opcode opcode) {
    switch (opcode) {
        // clang-format off
      case Opcode::proto: take(1); return;
      case Opcode::frame: take(8); return;
      case Opcode::mark: return marks_.push_back(stack_.size());

      case Opcode::none: return push({});
      case Opcode::binfloat: take(8); return push({});
      case Opcode::short_binbytes: take(take_number(1)); return push({});
      case Opcode::binbytes: take(take_number(4)); return push({});
      case Opcode::newfalse: return push_integer(0);
      case Opcode::newtrue: return push_integer(1);
      case Opcode::binint1: return push_integer(take_number(1));
      case Opcode::binint2: return push_integer(take_number(2));
      case Opcode::binint: return push_signed(4);
      case Opcode::long1: return push_signed(take_number(1));
      case Opcode::short_binunicode: return push({.kind = Kind::string, .text = take(take_number(1))});
      case Opcode::binunicode: return push({.kind = Kind::string, .text = take(take_number(4))});

      case Opcode::empty_tuple: return collect(Kind::tuple, 0);
      case Opcode::tuple1: return collect(Kind::tuple, 1);
      case Opcode::tuple2: return collect(Kind::tuple, 2);
      case Opcode::tuple3: return collect(Kind::tuple, 3);
      case Opcode::tuple: return collect(Kind::tuple, close_mark());
      case Opcode::empty_list: return collect(Kind::list, 0);
      case Opcode::append: return extend(Kind::list, 1);
      case Opcode::appends: return extend(Kind::list, close_mark());
      case Opcode::empty_dict: return collect(Kind::dict, 0);
      case Opcode::setitem: return extend(Kind::dict, 2);
      case Opcode::setitems: return extend(Kind::dict, close_mark());
      case Opcode::empty_set: refuse("builtins.set");
      case Opcode::frozenset: refuse("builtins.frozenset");

      case Opcode::binput: return remember(take_number(1));
      case Opcode::long_binput: return remember(take_number(4));
      case Opcode::memoize: return remember(memo_.size());
      case Opcode::binget: return recall(take_number(1));
      case Opcode::long_binget: return recall(take_number(4));

      case Opcode::global: return push_global_from_lines();
      case Opcode::stack_global: return push_global_from_stack();
      case Opcode::inst: push_global_from_lines(); break;  // Only to name what it would call.
      case Opcode::binpersid: return collect(Kind::persistent, 1);
      case Opcode::reduce: return reduce();
      case Opcode::build: return build();
      case Opcode::stop: break;
        // clang-format on
    }
    throw DamagedWeights(fmt::format("its pickle has the opcode {:#04x}, which tensors are not saved with",
                                     static_cast<int>(opcode)));
  }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw DamagedWeights("its pickle is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view take_line() {
    const std::string_view line = take(rest_.find('\n'));
    take(1);
    return line;
  }

  std::uint64_t take_number(std::size_t bytes) {
    std::uint64_t number = 0;
    int shift = 0;
    for (const char byte : take(bytes)) {
      number |= std::uint64_t{static_cast<std::uint8_t>(byte)} << shift;
      shift += 8;
    }
    return number;
  }

  void push(PickleValue value) { stack_.push_back(&values_.emplace_back(std::move(value))); }

  void push_integer(std::uint64_t bits) {
    push({.kind = Kind::integer, .integer = static_cast<std::int64_t>(bits)});
  }

  void push_signed(std::size_t bytes) {
    if (bytes > sizeof(std::int64_t)) {
      take(bytes);
      return push({});
    }
    const std::uint64_t sign = bytes == 0 ? 0 : std::uint64_t{1} << (8 * bytes - 1);
    push_integer((take_number(bytes) ^ sign) - sign);
  }

  // An open mark hides what lies below it.
  void expect_on_stack(std::size_t count) const {
    expect(count <= stack_.size() - (marks_.empty() ? 0 : marks_.back()));
  }

  [[nodiscard]] PickleValue* top() const {
    expect_on_stack(1);
    return stack_.back();
  }

  PickleValue* pop() {
    PickleValue* value = top();
    stack_.pop_back();
    return value;
  }

  std::vector<const PickleValue*> pop_items(std::size_t count) {
    expect_on_stack(count);
    std::vector<const PickleValue*> items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
  }

  // How many values were pushed since the mark.
  std::size_t close_mark() {
    expect(!marks_.empty());
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  void collect(Kind kind, std::size_t count) { push({.kind = kind, .items = pop_items(count)}); }

  void extend(Kind kind, std::size_t count) {
    const std::vector<const PickleValue*> items = pop_items(count);
    PickleValue& container = *top();
    expect(container.kind == kind && (kind != Kind::dict || count % 2 == 0));
    container.items.insert(container.items.end(), items.begin(), items.end());
  }

  void remember(std::uint64_t key) { memo_[key] = top(); }

  void recall(std::uint64_t key) {
    const auto found = memo_.find(key);
    expect(found != memo_.end());
    stack_.push_back(found->second);
  }

  void push_global(std::string_view module, std::string_view name) {
    if (!is_ordered_dict(module, name) && !allows_(module, name))
      refuse(shown_name(module) + "." + shown_name(name));
    push({.kind = Kind::global, .module = module, .text = name});
  }

  void push_global_from_lines() {
    const std::string_view module = take_line();
    push_global(module, take_line());
  }

  void push_global_from_stack() {
    const PickleValue& name = *pop();
    const PickleValue& module = *pop();
    expect(module.kind == Kind::string && name.kind == Kind::string);
    push_global(module.text, name.text);
  }

  void reduce() {
    const PickleValue* arguments = pop();
    const PickleValue* callable = pop();
    expect(callable->kind == Kind::global && arguments->kind == Kind::tuple);
    if (!is_ordered_dict(callable->module, callable->text))
      return push({.kind = Kind::call, .items = {callable, arguments}});
    expect(arguments->items.empty());
    push({.kind = Kind::dict});
  }

  // Sets attributes. A state dict's one attribute, `_metadata`, holds only the versions of its modules.
  void build() {
    expect(pop()->kind == Kind::dict);
    expect(top()->kind == Kind::dict);
  }

  std::string_view rest_;
  const Pickle::GlobalFilter& allows_;
  std::deque<PickleValue>& values_;
  std::vector<PickleValue*> stack_;
  std::vector<std::size_t> marks_;
  std::map<std::uint64_t, PickleValue*> memo_;  // Ordered, since the file could choose colliding hashes.
};

}  // namespace

Pickle::Pickle(std::string_view bytes, const GlobalFilter& allows)
    : root_(Interpreter(bytes, allows, values_).run()) {}

}  // namespace otherwords

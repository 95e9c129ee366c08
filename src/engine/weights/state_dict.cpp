#include "engine/weights/state_dict.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/weights/pickle.h"
#include "engine/weights/strided_source.h"

namespace otherwords {
namespace {

using Kind = PickleValue::Kind;
using Items = std::vector<const PickleValue*>;

// A pickle can refer to one long name or shape many times over, at two bytes each.
constexpr std::size_t most_name_bytes = 1024;
constexpr std::size_t most_axes = 16;

struct TorchType {
  std::string_view name;
  std::string_view storage_class;  // Newer types have none: their storage is untyped.
  std::uint64_t element_size;
  std::optional<ElementType> type;
};

// From torch/storage.py, without the quantized types, whose tensors are refused.
constexpr auto torch_types = std::to_array<TorchType>({
    {"float32", "FloatStorage", 4, ElementType::float32},
    {"float16", "HalfStorage", 2, ElementType::float16},
    {"bfloat16", "BFloat16Storage", 2, ElementType::bfloat16},
    {"float64", "DoubleStorage", 8},
    {"int64", "LongStorage", 8},
    {"int32", "IntStorage", 4},
    {"int16", "ShortStorage", 2},
    {"int8", "CharStorage", 1},
    {"uint8", "ByteStorage", 1},
    {"bool", "BoolStorage", 1},
    {"complex128", "ComplexDoubleStorage", 16},
    {"complex64", "ComplexFloatStorage", 8},
    {"uint64", "", 8},
    {"uint32", "", 4},
    {"uint16", "", 2},
    {"float8_e4m3fn", "", 1},
    {"float8_e4m3fnuz", "", 1},
    {"float8_e5m2", "", 1},
    {"float8_e5m2fnuz", "", 1},
    {"float8_e8m0fnu", "", 1},
});

const TorchType* find_type(std::string_view name, std::string_view TorchType::* field) {
  const auto* found = std::ranges::find(torch_types, name, field);
  return name.empty() || found == torch_types.end() ? nullptr : found;
}

bool rebuilds_parameter(std::string_view name) {
  return name == "_rebuild_parameter" || name == "_rebuild_parameter_with_state";
}

bool rebuilds_tensor(std::string_view name) {
  return name == "_rebuild_tensor_v2" || name == "_rebuild_tensor_v3";
}

bool describes_tensors(std::string_view module, std::string_view name) {
  if (module == "torch._utils") return rebuilds_tensor(name) || rebuilds_parameter(name);
  if (module == "torch.storage") return name == "UntypedStorage";
  return module == "torch" &&
         (find_type(name, &TorchType::name) || find_type(name, &TorchType::storage_class));
}

void expect_in_state_dict(bool condition) {
  if (!condition) throw DamagedWeights("its pickle describes a tensor wrongly");
}

const PickleValue& as(Kind kind, const PickleValue* value) {
  expect_in_state_dict(value->kind == kind);
  return *value;
}

std::uint64_t whole_number(const PickleValue* value) {
  expect_in_state_dict(as(Kind::integer, value).integer >= 0);
  return value->integer;
}

std::string name_from(const PickleValue* value) {
  expect_in_state_dict(as(Kind::string, value).text.size() <= most_name_bytes);
  return std::string(value->text);
}

const TorchType& type_from(const PickleValue* global, std::string_view TorchType::* field) {
  const std::string_view name = as(Kind::global, global).text;
  // An untyped storage counts its size in bytes.
  const TorchType* type = find_type(name == "UntypedStorage" ? "ByteStorage" : name, field);
  if (type == nullptr) throw DamagedWeights("a tensor has no type");
  return *type;
}

std::vector<Axis> axes_from(const PickleValue* shape, const PickleValue* strides) {
  const std::size_t count = as(Kind::tuple, shape).items.size();
  expect_in_state_dict(count <= most_axes && as(Kind::tuple, strides).items.size() == count);
  std::vector<Axis> axes(count);
  for (std::size_t i = 0; i < count; ++i)
    axes[i] = {whole_number(shape->items[i]), whole_number(strides->items[i])};
  return axes;
}

// A parameter wraps the call that makes its tensor.
const PickleValue& tensor_call(const PickleValue* call) {
  if (!rebuilds_parameter(call->items[0]->text)) return *call;
  const Items& arguments = call->items[1]->items;
  expect_in_state_dict(!arguments.empty());
  return as(Kind::call, arguments[0]);
}

struct TypedStorage {
  Storage bytes;
  const TorchType* type;
};

// The id is ("storage", class, key, device, number of elements).
TypedStorage storage_from(const PickleValue* persistent, const Storages& storages) {
  const Items& id = as(Kind::tuple, as(Kind::persistent, persistent).items[0]).items;
  expect_in_state_dict(id.size() == 5 && as(Kind::string, id[0]).text == "storage");
  const TorchType& type = type_from(id[1], &TorchType::storage_class);
  const std::string key = name_from(id[2]);
  std::optional<Storage> storage = storages.find(key);
  if (!storage) throw DamagedWeights(fmt::format("it lacks the storage '{}'", shown_name(key)));
  const std::uint64_t elements = whole_number(id[4]);
  if (elements > storage->size_bytes / type.element_size)
    throw DamagedWeights(fmt::format("its storage '{}' is cut short", shown_name(key)));
  storage->size_bytes = elements * type.element_size;
  return {std::move(*storage), &type};
}

// The arguments are (storage, offset, shape, strides, requires_grad, hooks), then the type in version 3,
// then any flags.
Tensor tensor_from(const std::string& name, const PickleValue& call, const Storages& storages,
                   const StridedSources& strided) {
  const std::string_view function = call.items[0]->text;
  const Items& arguments = call.items[1]->items;
  const bool has_own_type = function == "_rebuild_tensor_v3";
  const std::size_t flags_at = has_own_type ? 7 : 6;
  expect_in_state_dict(rebuilds_tensor(function) &&
                       (arguments.size() == flags_at || arguments.size() == flags_at + 1));
  if (arguments.size() > flags_at && !arguments[flags_at]->items.empty()) {
    throw UnsupportedWeights(
        fmt::format("stores {} with a negation or conjugation still to be applied", shown_name(name)));
  }

  const auto [storage, storage_type] = storage_from(arguments[0], storages);
  const TorchType& type = has_own_type ? type_from(arguments[6], &TorchType::name) : *storage_type;
  StridedView view{.source = storage.source,
                   .offset_bytes = storage.offset_bytes,
                   .element_size = type.element_size,
                   .axes = axes_from(arguments[2], arguments[3]),
                   .byte_order = storages.byte_order};
  Tensor tensor{.type = type.type, .type_name = std::string(type.name)};
  for (const Axis& axis : view.axes) tensor.shape.push_back(axis.extent);

  const std::uint64_t first = whole_number(arguments[1]);
  // PyTorch lets a tensor without elements start anywhere.
  if (tensor_bytes(tensor.shape, type.element_size) > 0) {
    const std::uint64_t capacity = storage.size_bytes / type.element_size;
    if (first > capacity || spanned_elements(view.axes) > capacity - first)
      throw DamagedWeights(fmt::format("{} reaches outside its storage", shown_name(name)));
    view.offset_bytes += first * type.element_size;
  }
  if (is_plain(view)) {
    tensor.source = view.source;
    tensor.offset_bytes = view.offset_bytes;
  } else {
    tensor.source = strided.open(std::move(view));
  }
  return tensor;
}

}  // namespace

TensorMap read_state_dict(std::string_view pickle, const Storages& storages) {
  const Pickle values(pickle, describes_tensors);
  const PickleValue& root = values.root();
  const StridedSources strided;
  TensorMap tensors;
  for (std::size_t i = 0; root.kind == Kind::dict && i < root.items.size(); i += 2) {
    const PickleValue& value = *root.items[i + 1];
    if (value.kind != Kind::call) continue;
    const std::string name = name_from(root.items[i]);
    if (!tensors.emplace(name, tensor_from(name, tensor_call(&value), storages, strided)).second)
      throw DamagedWeights(fmt::format("it lists {} twice", shown_name(name)));
  }
  if (tensors.empty())
    throw UnsupportedWeights("is not a state dict, which has tensors directly under names");
  return tensors;
}

}  // namespace otherwords

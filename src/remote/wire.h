#pragma once

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

namespace otherwords::remote {

struct NotAWholeNumber : nlohmann::json::exception {
  NotAWholeNumber() : exception(0, "a count or an id is not a whole number in its range") {}
};

// The JSON library's own would cut a fraction or a huge number down to some integer without a word.
template <typename Value, typename = void>
struct CheckedSerializer : nlohmann::adl_serializer<Value> {};

template <typename Value>
struct CheckedSerializer<Value, std::enable_if_t<std::is_integral_v<Value> && sizeof(Value) <= sizeof(int)>>
    : nlohmann::adl_serializer<Value> {
  static void from_json(const auto& json, Value& value) {
    if (json.is_number()) {
      const auto number = json.template get<double>();
      using Limits = std::numeric_limits<Value>;
      if (number != std::trunc(number) || number < Limits::min() || number > Limits::max())
        throw NotAWholeNumber();
    }
    nlohmann::from_json(json, value);
  }
};

// The JSON of requests and replies.
using Wire = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t,
                                  double, std::allocator, CheckedSerializer>;

}  // namespace otherwords::remote

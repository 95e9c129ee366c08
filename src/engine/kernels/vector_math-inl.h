// Compiled once for each Highway target, hence the toggling guard.
#if defined(OTHERWORDS_VECTOR_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OTHERWORDS_VECTOR_MATH_INL_H
#undef OTHERWORDS_VECTOR_MATH_INL_H
#else
#define OTHERWORDS_VECTOR_MATH_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "engine/kernels/rows.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, panel_width>;
// Keep these in plain arrays: on Arm, std::array's constructor is built for another instruction set.
using Vector = hn::Vec<Floats>;
inline constexpr Floats floats;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

HWY_INLINE Vector all(float value) { return hn::Set(floats, value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE void store(Vector vector, float* to) { hn::StoreU(vector, floats, to); }
HWY_INLINE float sum_of_lanes(Vector vector) { return hn::GetLane(hn::SumOfLanes(floats, vector)); }

// Exactly 0 below e^-60, minus infinity included, and never so small that a later product is subnormal,
// which some processors compute a hundred times slower. NaN stays NaN.
HWY_INLINE Vector exponential(Vector x) {
  const Vector clamped = hn::Min(hn::Max(x, all(-60.0F)), all(60.0F));
  const Vector value = hn::IfThenZeroElse(hn::Lt(x, all(-60.0F)), hn::Exp(floats, clamped));
  return hn::IfThenElse(hn::Eq(x, x), value, x);
}

}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

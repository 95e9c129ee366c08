// Compiled once for each Highway target, hence the toggling guard.
#if defined(OTHERWORDS_ACTIVATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OTHERWORDS_ACTIVATION_INL_H
#undef OTHERWORDS_ACTIVATION_INL_H
#else
#define OTHERWORDS_ACTIVATION_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <numbers>

#include "engine/kernels/activation.h"
#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {

HWY_INLINE Vector times_sigmoid(Vector x, Vector of) {
  return hn::Div(x, hn::Add(all(1.0F), exponential(hn::Min(hn::Neg(of), all(60.0F)))));
}

// Abramowitz and Stegun, 7.1.26, which is within 1.5e-7 of erf.
HWY_INLINE Vector normal_cdf(Vector x) {
  const Vector z = hn::Mul(hn::Abs(x), all(std::numbers::sqrt2_v<float> / 2));
  const Vector t = hn::Div(all(1.0F), hn::MulAdd(z, all(0.3275911F), all(1.0F)));
  Vector series = hn::MulAdd(t, all(1.061405429F), all(-1.453152027F));
  series = hn::MulAdd(t, series, all(1.421413741F));
  series = hn::MulAdd(t, series, all(-0.284496736F));
  series = hn::MulAdd(t, series, all(0.254829592F));
  const Vector tail = hn::Mul(hn::Mul(hn::Mul(t, series), all(0.5F)), exponential(hn::Neg(hn::Mul(z, z))));
  return hn::IfThenElse(hn::Lt(x, all(0.0F)), tail, hn::Sub(all(1.0F), tail));
}

HWY_INLINE Vector activate(Activation activation, Vector x) {
  switch (activation) {
    case Activation::none:
      return x;
    case Activation::gelu:
      return hn::Mul(x, normal_cdf(x));
    case Activation::gelu_tanh: {
      // (1 + tanh u) / 2 is the sigmoid of 2u.
      constexpr float twice_root_two_over_pi = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
      const Vector cubic = hn::MulAdd(hn::Mul(hn::Mul(x, x), all(0.044715F)), x, x);
      return times_sigmoid(x, hn::Mul(cubic, all(twice_root_two_over_pi)));
    }
    case Activation::relu:
      return hn::IfThenZeroElse(hn::Lt(x, all(0.0F)), x);
    case Activation::silu:
      return times_sigmoid(x, x);
    case Activation::tanh:
      return hn::Tanh(floats, x);
  }
  return x;
}

}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

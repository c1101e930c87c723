#pragma once

#include <cuda/functional>
#include <cuda/std/functional>

#include "peer/launch.hpp"
#include "primitives/folds/running.hpp"

namespace gpubench {

// The library's own functors, for which CUB has its tuned paths.
template <Op op>
auto functor_of() {
  if constexpr (op == Op::kAdd) return cuda::std::plus<>{};
  if constexpr (op == Op::kMul) return cuda::std::multiplies<>{};
  if constexpr (op == Op::kMin) return cuda::minimum<>{};
  if constexpr (op == Op::kMax) return cuda::maximum<>{};
  if constexpr (op == Op::kAnd) return cuda::std::bit_and<>{};
  if constexpr (op == Op::kOr) return cuda::std::bit_or<>{};
  if constexpr (op == Op::kXor) return cuda::std::bit_xor<>{};
}

// Calls `call(source, target, functor, identity)` with the launch's fold. Each one takes seconds to
// compile, so signed integers share the unsigned kernels wherever the bits are the same.
template <class Call>
cudaError_t with_fold(const Launch& launch, Call call) {
  return visit_fold(launch.fold(), [&]<class Asked, Op op>() {
    constexpr bool orders = op == Op::kMin || op == Op::kMax;
    using T = std::conditional_t<std::is_same_v<Asked, int32_t> && !orders, uint32_t, Asked>;
    return call(launch.pointer<T>("source"), launch.pointer<T>("target"), functor_of<op>(),
                Running<T, op>().value());
  });
}

}  // namespace gpubench

#pragma once

#include "model/primitive.hpp"
#include "primitives/layouts/layout.hpp"

namespace gpubench {

// Item i emits the pairs (i, 0) to (i, count - 1). Kernels are told the capacity, never the total.
struct ExpandProblem final : Problem {
  static constexpr BufferId kPairs{1};
  static constexpr BufferId kTotal{2};

  explicit ExpandProblem(const Settings& settings);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness /*thoroughness*/) const override { return 2; }
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;
  [[nodiscard]] std::unique_ptr<Problem> with_fewer_inputs(uint64_t factor) const override;

  std::shared_ptr<const Layout> layout;
  uint64_t capacity;
  bool ordered;
};

std::unique_ptr<DataSet> make_expand_data(std::shared_ptr<const Layout> layout, uint64_t capacity,
                                          bool ordered);

Primitive expand_primitive();
std::vector<Variant> expand_variants();

}  // namespace gpubench

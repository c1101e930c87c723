#pragma once

#include "model/primitive.hpp"
#include "primitives/folds/fold_data.hpp"

namespace gpubench {

// The keys form runs of a layout's lengths. Kernels are told the capacity, never the number of
// runs.
struct RunsProblem final : Problem {
  RunsProblem(const Settings& settings, Operation kind);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness /*thoroughness*/) const override {
    return folds() ? std::max(pattern_count(fold), 5U) : 5;
  }
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;
  [[nodiscard]] std::unique_ptr<Problem> with_fewer_inputs(uint64_t factor) const override;

  [[nodiscard]] bool folds() const { return operation == Operation::kReduceByKey; }

  Operation operation;
  std::shared_ptr<const Layout> runs;  // none is empty
  Fold fold;
  InputValues input;  // the values, where it folds
  uint64_t capacity;
  uint64_t seed;
};

Primitive reduce_by_key_primitive();
Primitive run_length_primitive();
std::vector<Variant> run_variants(Operation operation);

}  // namespace gpubench

#pragma once

#include "model/primitive.hpp"
#include "primitives/inputs/data_files.hpp"

namespace gpubench {

inline const Key<uint32_t> kIndirectGroupsOf{{
    .name = "indirect_groups_of",
    .help = "also dispatch a second pass indirectly, a group for so many outputs",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(50),
}};

enum class Emit : uint8_t { kValues, kIndices };
inline const Key<Emit> kEmit{{
    .name = "emit",
    .help = "what is written for a kept input",
    .domain = Choice{{"values", "indices"}},
    .fallback = "values",
}};

// How many slots a value claims. kernels/append/slots.glsl is the device's twin.
struct SlotRule {
  uint32_t keep_below = 0;  // a value is kept if its upper 31 bits are less
  uint32_t per_item = 1;
  bool varying = false;

  [[nodiscard]] uint32_t slots(uint32_t value) const {
    const uint32_t claim = varying ? 1 + value % per_item : per_item;
    return value >> 1 < keep_below ? claim : 0;
  }
};

// Kept values are packed behind a counter, each written to all the slots that it claims.
struct AppendProblem final : Problem {
  static constexpr BufferId kSource{0};
  static constexpr BufferId kTarget{1};
  static constexpr BufferId kTotal{2};
  static constexpr BufferId kDispatch{3};  // these two only with `groups_of`
  static constexpr BufferId kVisits{4};
  static constexpr uint32_t kConsumers = 32;  // the least threads in a group of the second pass

  explicit AppendProblem(const Settings& settings);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness thoroughness) const override;
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;
  [[nodiscard]] std::unique_ptr<Problem> with_fewer_inputs(uint64_t factor) const override;

  // The most groups that the dispatch arguments can ask for.
  [[nodiscard]] uint64_t most_groups() const;

  InputValues input;
  double keep;  // as asked for or, of the user's own values, as counted
  SlotRule rule;
  uint64_t capacity;
  std::optional<uint32_t> groups_of;
  bool ordered;
  bool by_flags;  // kernels get flags that say which values pass, and not the threshold
  bool emits_indices;
  uint64_t seed;
  uint64_t total = 0;  // of the timed input, once it has been counted
};

// The slots that the timed input's values claim in all, under this rule.
uint64_t count_slots(const AppendProblem& problem, SlotRule rule);

Primitive append_primitive();
std::vector<Variant> append_variants();

}  // namespace gpubench

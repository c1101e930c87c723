#pragma once

#include "model/primitive.hpp"
#include "primitives/inputs/data_files.hpp"
#include "primitives/inputs/key_distribution.hpp"

namespace gpubench {

inline const Key<Payload> kPayload{{
    .name = "payload",
    .help = "what moves along with each key",
    .domain = Choice{{kPayloadNames.begin(), kPayloadNames.end()}},
    .fallback = "none",
}};

inline const Key<bool> kDescending{{
    .name = "descending",
    .help = "the greatest key comes first",
    .domain = Flag{},
    .fallback = false,
}};

inline const Key<uint32_t> kBeginBit{{
    .name = "begin_bit",
    .help = "the lowest bit of a key that counts",
    .domain = Whole{.most = 63},
    .fallback = whole(0),
    .samples = wholes(3, 12),
}};

inline const Key<uint32_t> kEndBit{{
    .name = "end_bit",
    .help = "the bit above the highest that counts (default: the key's width)",
    .domain = Whole{.least = 1, .most = 64},
    .samples = wholes(17, 45),
}};

// Sets what those four keys say, for keys of the type that `op` has. Throws BadSetting.
void read_sort_order(const Settings& settings, Signature& op);

struct SortProblem final : Problem {
  explicit SortProblem(const Settings& settings);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness thoroughness) const override {
    return thoroughness == Thoroughness::kRun ? 2 : 4;
  }
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;

  Description op;
  InputValues input;
  KeyDistribution keys;
  uint64_t seed;
};

Primitive sort_primitive();
std::vector<Variant> sort_variants();

}  // namespace gpubench

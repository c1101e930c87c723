// The parameters that several primitives share.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "model/primitive.hpp"
#include "plan/options.hpp"
#include "plan/settings.hpp"

namespace gpubench {

inline const Key<uint64_t> kSize{{
    .name = "size",
    .help = "input elements",
    .domain = Whole{.most = kMostElements},
    .role = ParameterRole::kSize,
}};

inline const Key<uint64_t> kSeed{{
    .name = "seed",
    .help = "chooses the data, which is then the same on every platform",
    .domain = Whole{.most = std::numeric_limits<uint32_t>::max()},
    .fallback = whole(1),
}};

inline const Key<bool> kOrdered{{
    .name = "ordered",
    .help = "outputs must keep the order of their inputs",
    .domain = Flag{},
    .fallback = false,
}};

inline const Key<uint64_t> kCapacity{{
    .name = "capacity",
    .help = "slots in the output; nothing is written past them",
    .domain = Whole{.most = 2 * kMostElements},
    .role = ParameterRole::kData,
}};

enum class Mode : uint8_t { kInclusive, kExclusive };
inline const Key<Mode> kMode{{
    .name = "mode",
    .help = "whether an element's own value counts in its result",
    .domain = Choice{{"inclusive", "exclusive"}},
    .fallback = "inclusive",
}};

// For variants whose atomics decide the order.
SkipReason keeps_no_order(const Settings& settings);

// 0, 1, one either side of each edge, and the edge itself.
std::vector<uint64_t> sizes_around(std::span<const uint64_t> edges);
std::vector<Settings> awkward_sizes(std::span<const uint64_t> edges);
inline std::vector<Settings> large_sizes(uint64_t size) { return {Settings().set(kSize, size)}; }

}  // namespace gpubench

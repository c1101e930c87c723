// The parameters that several primitives share.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "model/options.hpp"
#include "model/primitive.hpp"
#include "model/settings.hpp"

namespace gpubench {

inline const Key<uint64_t> kSize{{
    .name = "size",
    .help = "input elements",
    .domain = Whole{.most = kMostElements},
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
}};

enum class Mode : uint8_t { kInclusive, kExclusive };
inline const Key<Mode> kMode{{
    .name = "mode",
    .help = "whether an element's own value counts in its result",
    .domain = Choice{{"inclusive", "exclusive"}},
    .fallback = "inclusive",
}};

inline const Key<uint32_t> kItemsPerThread{{
    .name = "items_per_thread",
    .help = "inputs that a thread holds at once",
    .domain = Whole{.least = 4, .most = 64, .multiple_of = 4},
    .samples = wholes(4, 12, 16, 32),
    .tunings = wholes(4, 8, 12, 16, 24, 32, 48),
}};

inline const Key<bool> kShuffleScans{{
    .name = "shuffle_scans",
    .help = "whole subgroups scan by shuffles, not by their instructions (default on NVIDIA)",
    .domain = Flag{},
    .tunings = {false, true},
}};

// For variants whose atomics decide the order.
Objection keeps_no_order(const Settings& settings);

// 0, 1, one either side of each edge, and the edge itself.
std::vector<uint64_t> sizes_around(std::span<const uint64_t> edges);
std::vector<Settings> awkward_sizes(std::span<const uint64_t> edges);
inline std::vector<Settings> large_sizes(uint64_t size) { return {Settings().set(kSize, size)}; }

}  // namespace gpubench

// The options that variants of different primitives have in common.
#pragma once

#include "plan/parameter.hpp"

namespace gpubench {

inline const Key<uint32_t> kGroupSize{{
    .name = "group_size",
    .help = "threads in a workgroup",
    .domain = Whole{.least = 32, .most = 1024, .power_of_two = true},
    .samples = wholes(32, 128, 256, 1024),
    .tunings = wholes(64, 128, 256, 512, 1024),
}};

inline const Key<bool> kSubgroups{{
    .name = "subgroups",
    .help = "false forces the paths for devices without subgroup operations",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<uint32_t> kSubgroupSize{{
    .name = "subgroup_size",
    .help = "lanes in a subgroup, where the device lets it be pinned",
    .domain = Whole{.least = 4, .most = 128, .power_of_two = true},
    .samples = wholes(4, 8, 16, 32, 64, 128),
    .tunings = wholes(4, 8, 16, 32, 64, 128),
}};

inline const Key<uint32_t> kWithholdEvery{{
    .name = "withhold_every",
    .help = "one tile in so many publishes nothing, which forces the look-back's fallback",
    .domain = Whole{.least = 2, .most = 1 << 20, .power_of_two = true},
    .samples = wholes(2, 8),
}};

inline const Key<uint32_t> kMaxGroupsX{{
    .name = "max_groups_x",
    .help = "lowers the device's limit on the groups along one axis of a dispatch",
    .domain = Whole{.least = 1, .most = 65535},
    .samples = wholes(3),
}};

}  // namespace gpubench

#pragma once

#include "ops/description.hpp"
#include "ops/tuning.hpp"

namespace gpubench {

inline const Key<bool> kMerges{{
    .name = "merges",
    .help = "a merge sort in place of the radix sort, which is quicker for few keys",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<uint32_t> kDigitBits{{
    .name = "digit_bits",
    .help = "bits that one pass of the radix sort takes",
    .domain = Whole{.least = 4, .most = 10},
    .samples = wholes(5, 8),
    .tunings = wholes(6, 7, 8, 9),
}};

inline const Key<uint32_t> kRounds{{
    .name = "rounds",
    .help = "parts in which the radix sort takes a tile through shared memory",
    .domain = Whole{.least = 1, .most = 64},
    .samples = wholes(3),
    .tunings = wholes(1, 2, 3, 4, 6),
}};

inline const Key<uint32_t> kTopDigits{{
    .name = "top_digits",
    .help = "if up to so many top digits leave few ties, the radix sort takes only those, and then "
            "breaks the ties",
    .domain = Whole{.least = 0, .most = 8},
    .samples = wholes(3),
    .tunings = wholes(0, 3, 4, 5),
}};

inline const Key<uint32_t> kLongestTie{{
    .name = "longest_tie",
    .help = "a longer tie that is out of order makes the radix sort take all the digits after all",
    .domain = Whole{.least = 1, .most = 1 << 13},
    .samples = wholes(2),
}};

inline const Key<bool> kBallots{{
    .name = "ballots",
    .help =
        "the radix sort always ranks by ballots, and never by atomics whose order it then checks",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kOddLanesFirst{{
    .name = "odd_lanes_first",
    .help = "those atomics are served out of order, which forces the fallback to ballots",
    .domain = Flag{},
    .samples = {true},
}};

struct RadixShape {
  TileShape tile;
  uint64_t radix = 0;
  uint64_t places = 0;  // the digits of a key
};

// Settles the options of kernels/sort/scatter.glsl within the shared memory, and defines its
// macros.
RadixShape plan_radix_tile(const Description& op, Planner& planner, TileShape preferred);

void plan_sort(const Description& op, Planner& planner);

}  // namespace gpubench

// The parameters that choose a fold, and its buffers.
#pragma once

#include <cstdint>
#include <string>

#include "model/problem.hpp"
#include "ops/fold.hpp"
#include "plan/planner.hpp"
#include "plan/settings.hpp"
#include "primitives/folds/value_pattern.hpp"

namespace gpubench {

inline const Key<ElementType> kType{{
    .name = "type",
    .help = "element type",
    .domain = Choice{{kTypeNames.begin(), kTypeNames.end()}},
    .fallback = "u32",
}};

inline const Key<Op> kOp{{
    .name = "op",
    .help = "operator; and, or and xor are for integers",
    .domain = Choice{{kOpNames.begin(), kOpNames.end()}},
    .fallback = "add",
}};

ScalarType scalar_of(ElementType type);

// Throws BadSetting for a bitwise operator on floats.
Fold fold_of(const Settings& settings);

// `macros`, with those that tell a user's kernel of the fold.
Defines with_fold_macros(Fold fold, Defines macros);

// The input of a fold, between guard bands of a value that would change its total.
Port source_port(Fold fold, uint64_t elements);
// Its output, whose floats may round differently on each run.
Port target_port(Fold fold, uint64_t elements, bool is_scan);

}  // namespace gpubench

// The parameters that choose a fold, and what a plan needs for one.
#pragma once

#include <cstdint>
#include <string>

#include "model/planner.hpp"
#include "model/problem.hpp"
#include "model/settings.hpp"
#include "primitives/common/fold_kind.hpp"
#include "primitives/common/value_pattern.hpp"

namespace gpubench {

inline const Key<ElementType> kType{{
    .name = "type",
    .help = "element type",
    .domain = Choice{{"u32", "i32", "f32", "u64", "f64"}},
    .fallback = "u32",
}};

inline const Key<Op> kOp{{
    .name = "op",
    .help = "operator; and, or and xor are for integers",
    .domain = Choice{{"add", "mul", "min", "max", "and", "or", "xor"}},
    .fallback = "add",
}};

// GLSL's name for a vector of `components` elements, or for the scalar.
std::string glsl_type(ElementType type, uint32_t components);

// `macros`, with those that tell a user's kernel of the fold.
Defines with_fold_macros(Fold fold, Defines macros);

// The input of a fold, between guard bands of a value that would change its total.
Port source_port(Fold fold, uint64_t elements);
// Its output, whose floats may round differently on each run.
Port target_port(Fold fold, uint64_t elements);

// Requires the type's features and defines the macros of kernels/common/fold.glsl.
// Call it after choosing whether to use subgroups.
void plan_fold(Planner& planner, Fold fold);

}  // namespace gpubench

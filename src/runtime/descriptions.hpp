// Between the C header's descriptions and the planners'.
#pragma once

#include <gpubench/kernels.h>

#include "base/error.hpp"
#include "ops/description.hpp"

namespace gpubench {

// The kernels that a program was built with lack what it asks for.
class NotCompiled : public Error {
  using Error::Error;
};

// The library numbers an operation's buffers in this order, and its scratch after them.
inline constexpr std::array kOperandAddresses{
    &GbArguments::source,        &GbArguments::target,
    &GbArguments::total,         &GbArguments::offsets,
    &GbArguments::flags,         &GbArguments::dispatch,
    &GbArguments::count_address, &GbArguments::segments_address,
    &GbArguments::payload,       &GbArguments::target_payload,
    &GbArguments::keys,          &GbArguments::run_keys,
    &GbArguments::run_starts};
inline constexpr std::array<std::string_view, kOperandAddresses.size()> kOperandNames{
    "source",        "target",           "total",   "offsets",        "flags", "dispatch",
    "count_address", "segments_address", "payload", "target_payload", "keys",  "run_keys",
    "run_starts"};

// Throws InputError for a member that is out of range.
Description from_c(const GbDescription& given);
GbDescription to_c(const Description& op);

// Takes the usual sizes from the compiled workload that is most like `op`, and returns its options.
// Throws NotCompiled if none has its signature.
Settings match_workload(Description& op, const GbKernels& kernels);

}  // namespace gpubench

// What the reports for a terminal share.
#pragma once

#include <string>
#include <string_view>

#include "results/result.hpp"

namespace gpubench {

inline constexpr size_t kTerminalColumns = 100;

enum class Tone : uint8_t { kPlain, kStrong, kGood, kDoubtful, kBad };

std::string painted(std::string_view text, Tone tone, bool colour);
Tone tone_of(const CaseResult& result);

// Wraps text that may be a user's.
std::string paragraph(std::string_view text, size_t indent);

// "NVIDIA H100 (discrete), NVIDIA 580.1, subgroups of 32"
std::string device_text(const DeviceIdentity& device);

// The same, after the label that the user gave the machine, if any.
std::string machine_text(const RunResult& result);

// "12 ok, 1 skipped"
std::string status_counts_text(const RunResult& result);

}  // namespace gpubench

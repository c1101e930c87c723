#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace gpubench {

inline constexpr uint64_t kKiB = 1024;
inline constexpr uint64_t kMiB = 1024 * kKiB;
inline constexpr uint64_t kGiB = 1024 * kMiB;
inline constexpr uint64_t kWordBytes = 4;
inline constexpr uint64_t kQuadBytes = 16;
inline constexpr uint64_t kLineBytes = 128;  // of a GPU's cache
inline constexpr double kNsPerMs = 1e6;
inline constexpr double kNsPerSecond = 1e9;

constexpr uint64_t divide_up(uint64_t amount, uint64_t unit) { return (amount + unit - 1) / unit; }
constexpr uint64_t round_up(uint64_t amount, uint64_t unit) {
  return divide_up(amount, unit) * unit;
}

// Mapped device memory, seen as the values that it holds.
template <class T>
std::span<T> view_as(std::span<std::byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

template <class T>
std::span<const T> view_as(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace gpubench

// The operations of operations.json.
#pragma once

#include <array>

#include "gpu.h"
#include "test_kernels.h"

inline constexpr std::array kPrimitives{
    GB_SCAN, GB_REDUCE,    GB_APPEND,        GB_EXPAND,    GB_SEGMENTED_SCAN, GB_SEGMENTED_REDUCE,
    GB_SORT, GB_HISTOGRAM, GB_REDUCE_BY_KEY, GB_RUN_LENGTH};
inline constexpr uint32_t kMostInputs = 1000;
inline constexpr uint32_t kCapacity = 800;  // which some outputs pass

inline constexpr uint32_t kBins = 50;
inline constexpr uint32_t kSortedBits = 10;

inline bool is_segmented(GbPrimitive primitive) {
  return primitive == GB_SEGMENTED_SCAN || primitive == GB_SEGMENTED_REDUCE;
}

inline GbDescription description_of(GbPrimitive primitive, bool count_on_device) {
  GbDescription description{
      .primitive = primitive, .flags = GB_ANY_ALIGNMENT, .max_count = kMostInputs};
  if (count_on_device) description.flags |= GB_COUNT_ON_DEVICE;
  if (primitive == GB_SCAN) description.flags |= GB_IN_PLACE;
  if (primitive == GB_APPEND) description.flags |= GB_SELECT_BY_FLAGS;
  if (primitive == GB_APPEND || primitive == GB_EXPAND) {
    description.flags |= GB_ORDERED;
    description.capacity = kCapacity;
  }
  if (is_segmented(primitive)) description.max_segments = kMostInputs;
  if (primitive == GB_SORT) {
    description.flags |= GB_DESCENDING;
    description.payload_bytes = sizeof(uint32_t);
    description.end_bit = kSortedBits;
  }
  if (primitive == GB_HISTOGRAM) description.bins = kBins;
  if (primitive >= GB_REDUCE_BY_KEY) description.capacity = kCapacity;
  return description;
}

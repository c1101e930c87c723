#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/scalar.hpp"

namespace gpubench {

struct ImageFormat {
  uint32_t channels = 4;
  ScalarType stored;
  bool is_normalized = false;  // a shader sees the stored integers as floats from 0 to 1

  bool operator==(const ImageFormat&) const = default;

  [[nodiscard]] std::string name() const;  // as GLSL has it: "rgba8", "r32ui"
  [[nodiscard]] ScalarType::Kind kind_in_shader() const {
    return is_normalized ? ScalarType::Kind::kFloat : stored.kind;
  }
};

const std::vector<ImageFormat>& image_formats();

enum class Filter : uint8_t { kNearest, kLinear };
inline constexpr std::array<std::string_view, 2> kFilterNames{"nearest", "linear"};
// What a sampler reads outside the image.
enum class Address : uint8_t { kClamp, kRepeat, kMirror, kBorder };
inline constexpr std::array<std::string_view, 4> kAddressNames{"clamp", "repeat", "mirror",
                                                               "border"};

// How a shader sees an image.
enum class ViewType : uint8_t { k2D, k3D, kArray, kCube };
inline constexpr uint32_t kCubeFaces = 6;

struct ImageShape {
  ImageFormat format;
  Filter filter = Filter::kLinear;
  Address address = Address::kClamp;
  bool is_layered = false;
  std::vector<uint32_t> extent;  // the width, the height, and any depth or number of layers

  bool operator==(const ImageShape&) const = default;

  [[nodiscard]] ViewType plain_view() const;
  [[nodiscard]] bool has_view(ViewType type) const;
};

}  // namespace gpubench

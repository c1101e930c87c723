#include "model/image.hpp"

#include <fmt/format.h>

namespace gpubench {

std::string ImageFormat::name() const {
  constexpr std::array<std::string_view, 3> kSuffixes{"ui", "i", "f"};
  return fmt::format("{}{}{}", std::string_view("rgba").substr(0, channels), 8 * stored.bytes,
                     is_normalized ? "" : kSuffixes.at(static_cast<size_t>(stored.kind)));
}

const std::vector<ImageFormat>& image_formats() {
  static const std::vector<ImageFormat> formats = [] {
    std::vector<ImageFormat> all;
    for (const uint32_t channels : {1U, 2U, 4U}) {
      for (const ScalarType type : kScalarTypes) {
        if (type.kind == ScalarType::Kind::kUnsigned && type.bytes <= 2)
          all.push_back({channels, type, true});
        if (type.bytes <= 4) all.push_back({channels, type});
      }
    }
    return all;
  }();
  return formats;
}

ViewType ImageShape::plain_view() const {
  if (is_layered) return ViewType::kArray;
  return extent.size() == 2 ? ViewType::k2D : ViewType::k3D;
}

bool ImageShape::has_view(ViewType type) const {
  if (type != ViewType::kCube) return type == plain_view();
  return is_layered && extent[0] == extent[1] && extent[2] == kCubeFaces;
}

}  // namespace gpubench

#include "model/shader_interface.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/text.hpp"

namespace gpubench {

std::string Resource::place() const {
  return kind == ResourceKind::kPushConstants ? "push" : fmt::format("{}.{}", set, binding);
}

bool Resource::answers_to(std::string_view key) const {
  return key == place() || std::ranges::count(names, key) > 0;
}

std::string Resource::text() const {
  std::string text(kResourceKindNames.at(static_cast<size_t>(kind)));
  if (!names.empty()) text += fmt::format(", `{}`", printable(names.front()));
  if (kind != ResourceKind::kPushConstants)
    text += fmt::format(", at set {}, binding {}", set, binding);
  return text;
}

}  // namespace gpubench

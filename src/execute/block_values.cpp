#include "execute/block_values.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/ranges.h>

#include "base/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

bool is_named(const BlockMember& member, std::string_view key) {
  return member.path == key || member.path.ends_with(fmt::format(".{}", key));
}

class BlockWriter {
 public:
  BlockWriter(const Resource& block, const std::string& shader)
      : block_(block), shader_(shader), is_given_(block.scalars.size()) {
    values_.bytes.resize(round_up(block.bytes, kWordBytes));
  }

  // A list for a whole block may stop early.
  void give(const BlockMember& member, std::span<const UniformValue> values, std::string_view key,
            bool may_stop_early) {
    const size_t end = member.first_scalar + member.scalars;
    size_t next = member.first_scalar;
    size_t taken = 0;
    for (; taken < values.size() && next < end; ++taken) next += put(next, values[taken], key);
    if (taken < values.size() || next > end || (next < end && !may_stop_early)) {
      throw InputError(R"({}: "uniforms" gives `{}` {} value{}, and the shader has {})", shader_,
                       printable(key), values.size(), values.size() == 1 ? "" : "s",
                       member.scalars);
    }
    std::fill(is_given_.begin() + member.first_scalar, is_given_.begin() + next, true);
  }

  [[nodiscard]] bool lacks(const BlockMember& member) const {
    for (size_t index = member.first_scalar; index < member.first_scalar + member.scalars;
         ++index) {
      if (block_.scalars[index].is_used && !is_given_[index]) return true;
    }
    return false;
  }

  BlockValues finish() && { return std::move(values_); }

 private:
  // Returns how many scalars the value fills.
  size_t put(size_t index, const UniformValue& value, std::string_view key) {
    const BlockScalar& scalar = block_.scalars[index];
    const auto refuse = [&](std::string_view found) {
      throw InputError(R"({}: "uniforms" gives `{}` {}, which does not fit its {} in {})", shader_,
                       printable(key), found, scalar.type.name(), block_.text());
    };
    if (const auto* buffer = std::get_if<BufferId>(&value)) {
      if (scalar.type.is_float() || scalar.type.bytes < kWordBytes) refuse("an address");
      values_.addresses.emplace_back(scalar.offset, *buffer);
      return sizeof(uint64_t) / scalar.type.bytes;
    }
    if (const auto* number = std::get_if<double>(&value)) {
      if (!scalar.type.holds(*number)) refuse(fmt::format("the value {}", *number));
      scalar.type.store(*number, &values_.bytes[scalar.offset]);
    } else if (block_.kind == ResourceKind::kPushConstants && scalar.type.bytes >= kWordBytes) {
      values_.run_numbers.push_back(scalar);
    } else {
      refuse("the run's number, a push constant of 32 bits or more");
    }
    return 1;
  }

  const Resource& block_;
  const std::string& shader_;
  std::vector<bool> is_given_;
  BlockValues values_;
};

[[noreturn]] void fail_as_missing(const Resource& block, const BlockWriter& writer,
                                  const std::string& shader) {
  std::vector<std::string> missing;
  for (const BlockMember& member : block.members) {
    if (!member.is_struct && !member.path.empty() && writer.lacks(member))
      missing.push_back(fmt::format("`{}`", printable(member.path)));
  }
  if (missing.empty()) {
    throw InputError(
        R"({}: {}, has no values; list its {} in order, as "uniforms": {{"{}": [...]}})", shader,
        block.text(), block.scalars.size(), block.place());
  }
  throw InputError(R"({}: {}, has no values for {}; give them in "uniforms")", shader, block.text(),
                   fmt::join(missing, ", "));
}

}  // namespace

std::vector<uint32_t> BlockValues::words(std::span<const uint64_t> buffer_addresses,
                                         uint32_t run) const {
  std::vector<std::byte> all = bytes;
  for (const auto& [offset, buffer] : addresses)
    std::memcpy(&all[offset], &buffer_addresses[static_cast<size_t>(buffer)], sizeof(uint64_t));
  for (const BlockScalar& scalar : run_numbers) scalar.type.store(run, &all[scalar.offset]);
  const auto view = view_as<uint32_t>(std::span(all));
  return {view.begin(), view.end()};
}

bool is_key_of(const Resource& block, std::string_view key) {
  return block.answers_to(key) ||
         std::ranges::any_of(block.members,
                             [&](const BlockMember& member) { return is_named(member, key); });
}

BlockValues block_values(const Resource& block, const ShaderSupply& supply,
                         const std::string& shader) {
  BlockWriter writer(block, shader);
  const BlockMember whole{.scalars = block.scalars.size()};
  for (const auto& [key, values] : supply.uniforms) {
    bool names_member = false;
    for (const BlockMember& member : block.members) {
      if (!is_named(member, key)) continue;
      names_member = true;
      writer.give(member, values, key, false);
    }
    if (!names_member && block.answers_to(key)) writer.give(whole, values, key, true);
  }
  for (const BlockMember& member : block.members) {
    for (const auto& [name, value] : supply.variables) {
      if (member.scalars == 1 && is_named(member, name) && writer.lacks(member))
        writer.give(member, std::array{UniformValue(value)}, name, false);
    }
  }
  if (writer.lacks(whole)) fail_as_missing(block, writer, shader);
  return std::move(writer).finish();
}

}  // namespace gpubench

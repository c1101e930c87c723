#include "gpu/block_layout.hpp"

#include <algorithm>

#include "base/numeric.hpp"

namespace gpubench {
namespace {

using spirv_cross::SPIRType;

constexpr uint64_t kBeyondAnyLimit = uint64_t{1} << 31;
// Values for a larger block can come only from a buffer.
constexpr uint64_t kLargestListedBlock = 64 * kKiB;

bool is_address(const SPIRType& type) {
  return type.pointer && type.storage == spv::StorageClassPhysicalStorageBuffer;
}

// The validator limits how deep types nest.
// NOLINTBEGIN(misc-no-recursion)
class BlockWalk {
 public:
  BlockWalk(const spirv_cross::Compiler& module, Resource& resource)
      : module_(module), resource_(resource) {}

  void add_member(const SPIRType& parent, uint32_t index, uint32_t base, std::string path) {
    const std::string& name = module_.get_member_name(parent.self, index);
    if (!name.empty()) path += (path.empty() ? "" : ".") + name;
    const SPIRType& type = module_.get_type(parent.member_types[index]);
    const size_t first = resource_.scalars.size();
    add(type, base + module_.type_struct_member_offset(parent, index), name.empty() ? "" : path,
        {module_.has_member_decoration(parent.self, index, spv::DecorationMatrixStride)
             ? module_.type_struct_member_matrix_stride(parent, index)
             : 0,
         module_.has_member_decoration(parent.self, index, spv::DecorationRowMajor)},
        parent.member_types[index]);
    if (name.empty() || in_arrays_ > 0) return;
    const bool is_struct = type.basetype == SPIRType::Struct && type.array.empty() && !type.pointer;
    resource_.members.push_back({path, first, resource_.scalars.size() - first, is_struct});
  }

  void add_element(const SPIRType& array) {
    add(module_.get_type(array.parent_type), 0, "", {}, array.parent_type);
  }

  bool is_used = true;

 private:
  struct MatrixLayout {
    uint32_t stride = 0;
    bool is_by_row = false;
  };

  void add(const SPIRType& type, uint32_t offset, const std::string& path, MatrixLayout matrix,
           spirv_cross::TypeID id) {
    if (!type.array.empty()) {
      const uint32_t stride = module_.get_decoration(id, spv::DecorationArrayStride);
      ++in_arrays_;
      for (uint32_t index = 0; index < length_of(module_, type); ++index)
        add(module_.get_type(type.parent_type), offset + index * stride, path, matrix,
            type.parent_type);
      --in_arrays_;
    } else if (is_address(type)) {
      resource_.scalars.push_back({offset, scalar_type_of(module_, type), is_used});
    } else if (type.basetype == SPIRType::Struct) {
      for (uint32_t index = 0; index < type.member_types.size(); ++index)
        add_member(type, index, offset, path);
    } else {
      add_numbers(type, offset, matrix);
    }
  }

  // A matrix is listed a column at a time, however it is stored.
  void add_numbers(const SPIRType& type, uint32_t offset, MatrixLayout matrix) {
    const ScalarType scalar = scalar_type_of(module_, type);
    for (uint32_t column = 0; column < type.columns; ++column) {
      for (uint32_t row = 0; row < type.vecsize; ++row) {
        const uint32_t within = type.columns > 1 && matrix.is_by_row
                                    ? row * matrix.stride + column * scalar.bytes
                                    : column * matrix.stride + row * scalar.bytes;
        resource_.scalars.push_back({offset + within, scalar, is_used});
      }
    }
  }

  const spirv_cross::Compiler& module_;
  Resource& resource_;
  int in_arrays_ = 0;
};

}  // namespace

uint64_t length_of(const spirv_cross::Compiler& module, const SPIRType& array) {
  return array.array_size_literal.back() ? array.array.back()
                                         : module.get_constant(array.array.back()).scalar();
}

ScalarType scalar_type_of(const spirv_cross::Compiler& module, const SPIRType& type) {
  using enum ScalarType::Kind;
  if (is_address(type)) return {kUnsigned, 8};
  const uint32_t bytes = type.width / 8;
  switch (type.basetype) {
    case SPIRType::Struct:
      return type.member_types.empty()
                 ? ScalarType()
                 : scalar_type_of(module, module.get_type(type.member_types.front()));
    case SPIRType::SByte:
    case SPIRType::Short:
    case SPIRType::Int:
    case SPIRType::Int64:
      return {kSigned, bytes};
    case SPIRType::Half:
    case SPIRType::Float:
    case SPIRType::Double:
      return {kFloat, bytes};
    default:
      return {kUnsigned, bytes > 0 ? bytes : 4};  // a bool takes a word
  }
}

uint64_t packed_bytes(const spirv_cross::Compiler& module, const SPIRType& type) {
  uint64_t bytes = 0;
  if (!type.array.empty()) {
    bytes = length_of(module, type) * packed_bytes(module, module.get_type(type.parent_type));
  } else if (is_address(type)) {
    bytes = sizeof(uint64_t);
  } else if (type.basetype == SPIRType::Struct) {
    for (const auto member : type.member_types)
      bytes += packed_bytes(module, module.get_type(member));
  } else {
    bytes = uint64_t{scalar_type_of(module, type).bytes} * type.vecsize * type.columns;
  }
  return std::min(bytes, kBeyondAnyLimit);
}
// NOLINTEND(misc-no-recursion)

void describe_block(const spirv_cross::Compiler& module, const SPIRType& block,
                    const std::set<uint32_t>* used, Resource& resource) {
  const auto members = static_cast<uint32_t>(block.member_types.size());
  if (members == 0) return;
  resource.bytes = module.get_declared_struct_size(block);
  const SPIRType& last = module.get_type(block.member_types.back());
  resource.element = scalar_type_of(module, last);
  if (!last.array.empty() && length_of(module, last) == 0) {
    resource.element_stride = module.type_struct_member_array_stride(block, members - 1);
    Resource element;
    if (packed_bytes(module, module.get_type(last.parent_type)) <= kLargestListedBlock)
      BlockWalk(module, element).add_element(last);
    resource.element_scalars = std::move(element.scalars);
  }
  if (std::max(resource.bytes, packed_bytes(module, block)) > kLargestListedBlock) return;
  BlockWalk walk(module, resource);
  for (uint32_t index = 0; index < members; ++index) {
    walk.is_used = used == nullptr || used->contains(index);
    walk.add_member(block, index, 0, "");
  }
  for (const BlockScalar& scalar : resource.scalars)
    resource.bytes = std::max<uint64_t>(resource.bytes, scalar.offset + scalar.type.bytes);
}

}  // namespace gpubench

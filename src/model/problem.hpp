// A problem makes inputs, states the least bytes moved, and checks outputs on the host.
// Both directions stream in blocks, so that host memory does not grow with a buffer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/numeric.hpp"
#include "model/leeway.hpp"
#include "model/shader_supply.hpp"
#include "ops/description.hpp"

namespace gpubench {

inline constexpr uint32_t kPoison = 0xDEADBEEF;
// Not the poison, which a kernel might copy.
inline constexpr uint32_t kGuardWord = 0xFEEDFACE;

// The first word after a buffer's contents differs a little, or an even number would cancel in an
// xor.
constexpr uint32_t first_word_after(uint32_t guard) { return guard ^ 2; }

enum class Role : uint8_t { kInput, kOutput };

// A buffer that belongs to the problem, and that all its variants share.
struct Port {
  std::string name;
  Role role = Role::kInput;
  uint64_t bytes = 0;
  uint64_t least_bytes = 0;   // how much of it any solution must read or write
  uint32_t poison = kPoison;  // fills an output before a checked run
  // Lies around the buffer. For an input, a value that changes the answer of a kernel that reads
  // it.
  uint32_t guard = kGuardWord;
  Leeway leeway = Leeway::kNone;  // within its least bytes
  uint64_t element_bytes = 0;     // of an array, which may be given an offset; otherwise 0
  uint64_t offset = 0;            // in bytes, from an aligned address
  // For an output that is in place: the input of which it is a copy before each run.
  std::optional<BufferId> starts_as;
  std::optional<uint32_t>
      binding;             // for users' kernels, where that is not its place among the ports
  bool is_hidden = false;  // from users' kernels
  std::optional<uint64_t>
      ceiling_bytes;  // in place of the least bytes, where the user knows better

  ScalarType scalar;
  std::vector<uint64_t> shape;  // of its scalars, the slowest index first; empty for a plain list
  // Kernels then get an image, and the buffer holds a copy of its texels for the host and the
  // checks.
  std::optional<ImageShape> image;

  // For kernels that read and write past the end, up to a multiple of some size.
  bool may_be_padded = false;
  uint64_t identity = 0;     // the bits of an element that changes no result
  uint64_t room_to_pad = 0;  // in bytes

  [[nodiscard]] uint64_t moved_bytes() const { return ceiling_bytes.value_or(least_bytes); }
  // The bytes from its end to the next multiple of so many elements.
  [[nodiscard]] uint64_t padding_bytes(uint64_t elements) const {
    return may_be_padded ? round_up(bytes, elements * element_bytes) - bytes : 0;
  }
};

// An array, all of which any solution reads or writes.
inline Port array_port(std::string name, Role role, uint64_t elements, ScalarType scalar = {}) {
  return {.name = std::move(name),
          .role = role,
          .bytes = elements * scalar.bytes,
          .least_bytes = elements * scalar.bytes,
          .element_bytes = scalar.bytes,
          .scalar = scalar};
}

// The buffer that kernels get for a port. In place, an input's is that of the output.
inline BufferId buffer_in_use(std::span<const Port> ports, size_t port) {
  const auto in_place = std::ranges::find(ports, static_cast<BufferId>(port), &Port::starts_as);
  return static_cast<BufferId>(in_place != ports.end() ? in_place - ports.begin() : port);
}

// What a user's kernel is told about a problem. docs/custom-kernels.md lists it.
struct Contract {
  uint64_t size = 0;
  std::vector<std::pair<std::string, uint64_t>> numbers;  // pushed after those that all have
  Defines macros;
  Variables variables;  // further names for formulas
  bool is_custom =
      false;  // a problem of the user's own, which has no push constants in a set order
};

// All that a variant is told about a problem. It holds no test data.
struct ProblemShape {
  std::vector<Port> ports;
  uint64_t items = 0;
  uint64_t work = 0;        // what a run's time grows with
  uint64_t host_bytes = 0;  // that the problem holds for as long as it exists
  // Set where the problem times a chain of this many operations, and memory sets no ceiling.
  std::optional<uint64_t> operations;
  std::string description;
  Description operation;  // of a primitive that the library has
  uint64_t longest = 0;   // of a layout's counts, which bounds the loops of a classic variant
  bool has_empty_segments = false;
  uint64_t runs = 0;  // of equal keys, which only a peer is told
  // Every solution ends with it, and so does the ceiling, which is told the number of groups.
  std::optional<PassSpec> indirect_pass;
  Contract contract;
  bool has_check = true;  // of the outputs

  void make_room_to_pad(uint64_t elements) {
    for (Port& port : ports)
      port.room_to_pad = std::max(port.room_to_pad, port.padding_bytes(elements));
  }
};

class Outputs {
 public:
  using Visitor = std::function<void(uint64_t offset, std::span<const std::byte> block)>;

  virtual ~Outputs() = default;

  // Hands the bytes [begin, end) of a port to `visit` in blocks, from several threads at once.
  virtual void read(BufferId port, uint64_t begin, uint64_t end, const Visitor& visit) = 0;

  // The inputs that one group of the plan takes, or 0. It helps to explain a wrong output.
  [[nodiscard]] virtual uint64_t tile() const = 0;
};

// What is wrong with an output, or nothing.
using Fault = std::optional<std::string>;

// The user's values have no one right answer, since it depends on the order of operations.
class Unjudgeable : public Error {
  using Error::Error;
};

// One input, and the judge of outputs for it.
class DataSet {
 public:
  virtual ~DataSet() = default;

  // Called from several threads at once.
  virtual void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const = 0;
  // May throw Unjudgeable.
  [[nodiscard]] virtual Fault check(Outputs& outputs) const = 0;

  // For a problem whose right answer is whatever a reference variant gives: takes that from its
  // run.
  [[nodiscard]] virtual Fault learn(Outputs& /*outputs*/) { return std::nullopt; }

  // The least and the greatest right value of each element of a block of the port that rounds.
  // Called from several threads at once.
  virtual void fill_bounds(uint64_t /*offset*/, std::span<std::byte> /*low*/,
                           std::span<std::byte> /*high*/) const {}

  // What is special about this input, as in "all negative", or nothing.
  [[nodiscard]] virtual std::string_view trait() const { return {}; }
};

enum class Thoroughness : uint8_t { kRun, kVerify };

class Problem {
 public:
  virtual ~Problem() = default;

  [[nodiscard]] virtual ProblemShape shape() const = 0;

  // Variation 0 is the input that is timed. The others fit the same buffers and plans, but have
  // different answers, so that state left over from an earlier run cannot pass, and hold the values
  // on which kernels tend to fail.
  [[nodiscard]] virtual std::unique_ptr<DataSet> data(uint32_t variation) const = 0;

  [[nodiscard]] virtual uint32_t variations(Thoroughness thoroughness) const = 0;

  // A problem like this one with about 1/factor of its work, for estimating its time.
  [[nodiscard]] virtual std::unique_ptr<Problem> shrunk(uint64_t factor) const = 0;
  // The same, but for this problem's own plans, and so with its capacity.
  [[nodiscard]] virtual std::unique_ptr<Problem> with_fewer_inputs(uint64_t factor) const {
    return shrunk(factor);
  }
};

}  // namespace gpubench

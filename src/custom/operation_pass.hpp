// A pass of a user's variant that is one of the library's operations.
#pragma once

#include "custom/scope.hpp"

namespace gpubench {

// The keys that such a pass takes in a config.
struct OperationKeys {
  Parameters settings;
  std::vector<std::string_view> required_buffers;
  std::vector<std::string_view> optional_buffers;
  std::vector<std::string_view> sizes;  // by default, as large as the buffers allow
};

OperationKeys keys_of(Operation operation);

// Throws InputError for a buffer that is unknown or too small, or keys that do not go together.
Description describe_operation(const OperationPass& pass, const BufferScope& buffers,
                               const Variables& variables);

}  // namespace gpubench

#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace gpubench {

enum class ExitCode : uint8_t {
  kDone = 0,
  kGateFailed = 1,
  kBadInput = 2,
  kWrongOutput = 3,
  kDeviceError = 4,
  kInterrupted = 130,
};

class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Something that the user gave is at fault: the command line, a config, a shader or a file.
class InputError : public Error {
  using Error::Error;
};

// There is no usable device, or it failed.
class DeviceError : public Error {
  using Error::Error;
};

// Why a case cannot run on this device. The case is skipped and the run goes on.
class Unsupported : public Error {
  using Error::Error;
};

}  // namespace gpubench

// The functions of gpubench/ops.h. No exception leaves them.
#include <algorithm>
#include <new>

#include "runtime/ready_operation.hpp"

struct GbOperation : gpubench::ReadyOperation {
  using ReadyOperation::ReadyOperation;
};

namespace {

GbResult fail(GbError* error, GbResult result, std::initializer_list<std::string_view> parts) {
  if (error == nullptr) return result;
  const std::span message(error->message);
  size_t length = 0;
  for (const std::string_view part : parts)
    length += part.copy(&message[length], message.size() - 1 - length);
  message[length] = '\0';
  return result;
}

GbResult fail_as_null(GbError* error) {
  return fail(error, GB_ERROR_INVALID_ARGUMENT, {"an argument is NULL"});
}

GbResult result_of(const std::optional<gpubench::BadArgument>& bad, GbError* error) {
  return bad ? fail(error, GB_ERROR_INVALID_ARGUMENT, {bad->name, " ", bad->reason}) : GB_SUCCESS;
}

}  // namespace

GbResult gb_create(const GbDevice* device, const GbKernels* kernels,
                   const GbDescription* description, GbOperation** operation, GbError* error) {
  if (operation == nullptr) return fail_as_null(error);
  *operation = nullptr;
  if (device == nullptr || kernels == nullptr || description == nullptr) return fail_as_null(error);
  try {
    *operation = new GbOperation(*device, *kernels, *description);
    return GB_SUCCESS;
  } catch (const gpubench::NotCompiled& reason) {
    return fail(error, GB_ERROR_NOT_COMPILED, {reason.what()});
  } catch (const gpubench::Unsupported& reason) {
    return fail(error, GB_ERROR_UNSUPPORTED, {reason.what()});
  } catch (const gpubench::DeviceError& reason) {
    return fail(error, GB_ERROR_VULKAN, {reason.what()});
  } catch (const std::bad_alloc&) {
    return fail(error, GB_ERROR_OUT_OF_HOST_MEMORY, {"out of host memory"});
  } catch (const std::exception& reason) {
    return fail(error, GB_ERROR_INVALID_ARGUMENT, {reason.what()});
  }
}

void gb_destroy(GbOperation* operation) { delete operation; }

VkDeviceSize gb_scratch_size(const GbOperation* operation) {
  return operation != nullptr ? operation->scratch_bytes() : 0;
}

GbResult gb_record_reset(const GbOperation* operation, VkCommandBuffer commands,
                         VkDeviceAddress scratch, GbError* error) {
  if (operation == nullptr || commands == nullptr) return fail_as_null(error);
  return result_of(operation->record_reset(commands, scratch), error);
}

GbResult gb_record(const GbOperation* operation, VkCommandBuffer commands,
                   const GbArguments* arguments, GbError* error) {
  if (operation == nullptr || commands == nullptr || arguments == nullptr)
    return fail_as_null(error);
  return result_of(operation->record(commands, *arguments), error);
}

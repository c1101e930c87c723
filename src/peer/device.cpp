#include <chrono>
#include <cmath>

#include "base/fingerprint.hpp"
#include "base/overloaded.hpp"
#include "peer/backend.hpp"
#include "peer/variants.hpp"
#include "support/fair_mutex.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

template <class T>
using Owned = std::unique_ptr<T, cudaError_t (*)(T*)>;

// Calls `create(&handle)`, and later `destroy(handle)`.
template <class T, class Create>
Owned<T> owned(const Create& create, cudaError_t (*destroy)(T*)) {
  T* handle = nullptr;
  check_cuda(create(&handle));
  return {handle, destroy};
}

class CudaBuffer final : public Buffer {
 public:
  explicit CudaBuffer(uint64_t bytes)
      : memory_(owned([&](void** memory) { return cudaMalloc(memory, bytes); }, cudaFree)) {}

  [[nodiscard]] uint64_t address() const override {
    return reinterpret_cast<uint64_t>(memory_.get());
  }

  static std::byte* start_of(const Slice& slice) {
    const auto& buffer = dynamic_cast<const CudaBuffer&>(*slice.buffer);
    return static_cast<std::byte*>(buffer.memory_.get()) + slice.offset;
  }

 private:
  Owned<void> memory_;
};

struct CudaPipeline final : Pipeline {
  Kernel kernel;

  [[nodiscard]] Launch launch_with(std::span<const uint32_t> constants) const {
    Launch launch;
    for (const auto& [name, text] : kernel.defines)
      launch.values[name] = std::strtol(text.c_str(), nullptr, 10);
    auto word = constants.begin();
    for (const ArgumentType& argument : kernel.arguments) {
      uint64_t& value = launch.values[argument.name] = *word++;
      if (argument.is_address) value |= uint64_t{*word++} << 32;
    }
    launch.temporary = launch.pointer<void>("temporary");
    launch.temporary_bytes = launch.values["temporary_lines"] * kLineBytes;
    return launch;
  }
};

class CudaDevice final : public Device {
 public:
  CudaDevice(int index, DeviceInfo info) : index_(index), info_(std::move(info)) {
    for (uint32_t stamp = 0; stamp < kMostStamps; ++stamp) {
      events_.push_back(
          owned([](cudaEvent_t* event) { return cudaEventCreate(event); }, cudaEventDestroy));
    }
  }

  DeviceInfo& info() override { return info_; }

  std::shared_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<CudaBuffer>(bytes);
  }

  std::shared_ptr<const Pipeline> pipeline(const Kernel& kernel) override {
    auto pipeline = std::make_shared<CudaPipeline>();
    pipeline->kernel = kernel;
    pipeline->fingerprint = hash_of(kernel.source + cub_version());
    return pipeline;
  }

  std::span<std::byte> staging() override {
    return {static_cast<std::byte*>(staging_.get()), kStagingBytes};
  }

  Completion submit(std::span<const Command> commands) override {
    const std::scoped_lock lock(mutex_);
    check_cuda(cudaSetDevice(index_));
    const Owned<CUgraphExec_st> graph = record(commands);
    const auto start = std::chrono::steady_clock::now();
    check_cuda(cudaGraphLaunch(graph.get(), stream_.get()));
    check_cuda(cudaStreamSynchronize(stream_.get()));
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;

    Completion completion{.host_ns = took.count()};
    uint64_t ns = 0;
    for (size_t stamp = 0; stamp < stamps_; ++stamp) {
      float ms = 0;
      if (stamp > 0)
        check_cuda(cudaEventElapsedTime(&ms, events_[stamp - 1].get(), events_[stamp].get()));
      completion.stamps.push_back(ns += std::llround(ms * kNsPerMs));
    }
    return completion;
  }

 private:
  // A graph is CUDA's command buffer. It keeps the host's launches out of every timed span, and
  // runs a call of two kernels about 1.5 us faster than a stream does.
  Owned<CUgraphExec_st> record(std::span<const Command> commands) {
    stamps_ = 0;
    check_cuda(cudaStreamBeginCapture(stream_.get(), cudaStreamCaptureModeRelaxed));
    for (const Command& each : commands) enqueue(each);
    const auto graph =
        owned([&](cudaGraph_t* made) { return cudaStreamEndCapture(stream_.get(), made); },
              cudaGraphDestroy);
    auto ready =
        owned([&](cudaGraphExec_t* made) { return cudaGraphInstantiate(made, graph.get()); },
              cudaGraphExecDestroy);
    check_cuda(cudaGraphUpload(ready.get(), stream_.get()));
    return ready;
  }

  void enqueue(const Command& each) {
    cudaStream_t stream = stream_.get();
    const auto copy = [&](void* to, const void* from, uint64_t bytes) {
      return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
    };
    check_cuda(std::visit(
        Overloaded{[&](const command::Fill& fill) {
                     launch_fill(stream,
                                 reinterpret_cast<uint32_t*>(CudaBuffer::start_of(fill.target)),
                                 fill.target.bytes / kWordBytes, fill.word);
                     return cudaGetLastError();
                   },
                   [&](const command::Upload& up) {
                     return copy(CudaBuffer::start_of(up.target), &staging()[up.staging_offset],
                                 up.target.bytes);
                   },
                   [&](const command::Download& down) {
                     return copy(&staging()[down.staging_offset], CudaBuffer::start_of(down.source),
                                 down.source.bytes);
                   },
                   [&](const command::Copy& within) {
                     return copy(CudaBuffer::start_of(within.target),
                                 CudaBuffer::start_of(within.source), within.source.bytes);
                   },
                   [&](const command::Dispatch& dispatch) {
                     const auto& pipeline = dynamic_cast<const CudaPipeline&>(*dispatch.pipeline);
                     Launch launch = pipeline.launch_with(dispatch.constants);
                     launch.stream = stream;
                     return launcher_of(pipeline.kernel.source)(launch);
                   },
                   [](const command::CopyImage&) { return cudaErrorNotSupported; },
                   [](command::Barrier) { return cudaSuccess; },  // a stream keeps its own order
                   [&](command::Stamp) {
                     return cudaEventRecordWithFlags(events_.at(stamps_++).get(), stream,
                                                     cudaEventRecordExternal);
                   }},
        each));
  }

  int index_;
  DeviceInfo info_;
  Owned<CUstream_st> stream_ = owned(
      [](cudaStream_t* made) { return cudaStreamCreateWithFlags(made, cudaStreamNonBlocking); },
      cudaStreamDestroy);
  Owned<void> staging_ =
      owned([](void** memory) { return cudaMallocHost(memory, kStagingBytes); }, cudaFreeHost);
  std::vector<Owned<CUevent_st>> events_;
  size_t stamps_ = 0;
  FairMutex mutex_;
};

}  // namespace

std::unique_ptr<Device> open_cuda_device(int index, DeviceInfo info) {
  return std::make_unique<CudaDevice>(index, std::move(info));
}

}  // namespace gpubench

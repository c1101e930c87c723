#include "bench/case_set.hpp"

#include "base/fingerprint.hpp"
#include "support/host_memory.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

void note_problem(const ProblemShape& shape, CaseResult& result) {
  result.description = shape.description;
  result.items = shape.items;
  result.operations = shape.operations;
  for (const Port& port : shape.ports) result.bytes += port.moved_bytes();
  result.checked &= shape.has_check;
}

void note_kernels(Device& device, const Plan& plan, CaseResult& result) {
  std::vector<uint64_t> fingerprints;
  for (const Pass& pass : plan.passes) {
    const auto pipeline = device.pipeline(pass.kernel);
    fingerprints.push_back(pipeline->fingerprint);
    result.passes.push_back({pass.label, pass.kernel.source,
                             fingerprint_text(pipeline->fingerprint), pipeline->statistics});
  }
  result.kernel_fingerprint = fingerprint_text(hash_of(fingerprints));
}

// No case can be judged unless the reference runs.
void as_reference(const CaseSpec& reference, const std::function<void(const CaseSpec&)>& step) {
  try {
    step(reference);
  } catch (const Unsupported& reason) {
    throw Unsupported("it is checked against {}, which cannot run: {}", reference.variant->name,
                      reason.what());
  }
}

}  // namespace

CaseResult blank_result(const Workload& workload, const CaseSpec& spec) {
  const std::string& variant = spec.variant->name;
  return {
      .id = workload.id_of(spec),
      .workload = workload.name,
      .problem = workload.id(),
      .primitive = std::string(workload.primitive->name),
      .variant = variant,
      .label = spec.options.values().empty() ? variant : variant + " " + spec.options.text(),
      .tuned = spec.variant->tuned,
      .params = workload.given.with_fallbacks(workload.primitive->parameters).with(spec.options),
      .checked = !workload.is_reference(spec)};
}

CaseSet::CaseSet(Device& device, const Workload& workload) : device_(device), workload_(workload) {
  for (const CaseSpec& spec : workload.cases)
    cases_.push_back({&spec, blank_result(workload, spec)});
  for_each_ok([&](Case& each) {
    if (!problem_) {
      problem_ = workload.primitive->make_problem(workload.given, device.info());
      shape_ = problem_->shape();
    }
    note_problem(shape_, each.result);
    Settings& params = each.result.params;
    each.plan = make_plan(*each.spec->variant, *problem_, device_.info(), params);
    params = params.with(each.plan.options);
    shape_.make_room_to_pad(each.plan.limits.padding);
    if (!workload.reference || reference_plan_) return;
    as_reference(*workload.reference, [&](const CaseSpec& reference) {
      reference_plan_ = make_plan(*reference.variant, *problem_, device_.info(),
                                  blank_result(workload, reference).params);
    });
  });
}

void CaseSet::for_each_ok(const std::function<void(Case&)>& step) {
  for (Case& each : cases_) {
    if (each.result.status != Status::kOk) continue;
    throw_if_interrupted();
    try {
      step(each);
    } catch (const Unsupported& reason) {
      each.result.fail(Status::kSkipped, reason.what());
    } catch (const DeviceError& error) {
      each.result.fail(Status::kError, error.what());
      throw;
    }
  }
}

std::vector<const Plan*> CaseSet::plans() {
  std::vector<const Plan*> plans;
  for_each_ok([&](const Case& each) { plans.push_back(&each.plan); });
  return plans;
}

void CaseSet::require_room(uint64_t held_bytes, uint64_t new_bytes) const {
  const DeviceInfo& device = device_.info();
  if (held_bytes + new_bytes > device.limits.memory_bytes) {
    throw Unsupported("its buffers need {}, and the device has room for {}",
                      bytes_text(held_bytes + new_bytes), bytes_text(device.limits.memory_bytes));
  }
  // A check holds a second input of the problem's own, and a bit for each output.
  const uint64_t check_bytes = shape_.host_bytes + shape_.items / 8;
  const bool shares_memory =
      device.is_software() || device.identity.type == DeviceType::kIntegrated;
  require_host_memory(check_bytes + (shares_memory ? new_bytes : 0));
}

void CaseSet::compile() {
  for_each_ok([&](Case& each) { note_kernels(device_, each.plan, each.result); });
}

void CaseSet::load() {
  const LoggedPhase phase("allocating");
  uint64_t held_bytes = 0;
  for_each_ok([&](Case& each) {
    log(LogLevel::kDebug, "  loading {}", each.result.id);
    uint64_t bytes = 0;
    for (const Port& port : shape_.ports) bytes += workspace_ ? 0 : port.bytes;
    for (const Scratch& scratch : each.plan.scratch) bytes += scratch.bytes;
    require_room(held_bytes, bytes);
    if (!workspace_) workspace_ = std::make_unique<Workspace>(device_, shape_.ports);
    each.job = std::make_unique<Job>(device_, each.plan, workspace_->buffers());
    if (workload_.reference && reference_plan_ && !reference_job_) {
      as_reference(*workload_.reference, [&](const CaseSpec& /*reference*/) {
        reference_job_ = std::make_unique<Job>(device_, *reference_plan_, workspace_->buffers());
      });
    }
    held_bytes += bytes;
    note_kernels(device_, each.plan, each.result);
  });
}

std::vector<CaseResult> CaseSet::results() const {
  std::vector<CaseResult> results;
  results.reserve(cases_.size());
  for (const Case& each : cases_) results.push_back(each.result);
  return results;
}

}  // namespace gpubench

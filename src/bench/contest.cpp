#include "bench/contest.hpp"

#include "support/fingerprint.hpp"
#include "support/log.hpp"

namespace gpubench {
namespace {

void note_kernels(const Job& job, CaseResult& result) {
  std::vector<uint64_t> fingerprints;
  for (const Pass& pass : job.plan().passes) {
    const Pipeline& pipeline = job.pipeline(fingerprints.size());
    fingerprints.push_back(pipeline.fingerprint);
    result.passes.push_back({pass.label, pass.kernel.source, fingerprint_text(pipeline.fingerprint),
                             pipeline.statistics});
  }
  result.kernel_fingerprint = fingerprint_text(hash_of(fingerprints));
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
      .params = workload.given.with_fallbacks(workload.primitive->parameters).with(spec.options)};
}

Contest::Contest(Device& device, const Workload& workload)
    : device_(device),
      workload_(workload),
      problem_(workload.primitive->make_problem(workload.given, device.info())),
      shape_(problem_->shape()) {
  for (const CaseSpec& spec : workload.cases) {
    CaseResult result = blank_result(workload, spec);
    result.description = shape_.description;
    result.items = shape_.items;
    result.operations = shape_.operations;
    for (const Port& port : shape_.ports) result.bytes += port.least_bytes;
    entrants_.push_back({&spec, std::move(result)});
  }
  for_each_standing([&](Entrant& entrant) {
    Settings& params = entrant.result.params;
    entrant.plan = make_plan(*entrant.spec->variant, *problem_, device_.info(), params);
    params = params.with(entrant.plan.options);
  });
}

void Contest::for_each_standing(const std::function<void(Entrant&)>& step) {
  for (Entrant& entrant : entrants_) {
    if (entrant.result.status != Status::kOk) continue;
    throw_if_interrupted();
    try {
      step(entrant);
    } catch (const Unsupported& reason) {
      entrant.result.fail(Status::kSkipped, reason.what());
    }
  }
}

std::vector<const Plan*> Contest::plans() {
  std::vector<const Plan*> plans;
  for_each_standing([&](const Entrant& entrant) { plans.push_back(&entrant.plan); });
  return plans;
}

void Contest::load() {
  const LoggedPhase phase("allocating");
  for_each_standing([&](Entrant& entrant) {
    log(LogLevel::kDebug, "  loading {}", entrant.result.id);
    if (!workspace_) workspace_ = std::make_unique<Workspace>(device_, shape_.ports);
    entrant.job = std::make_unique<Job>(device_, entrant.plan, workspace_->buffers());
    note_kernels(*entrant.job, entrant.result);
  });
}

void Contest::check(uint32_t variation) {
  const LoggedPhase phase("checking");
  if (plans().empty()) return;
  workspace_->load(problem_->data(variation));
  for_each_standing([&](Entrant& entrant) {
    CaseResult& result = entrant.result;
    if (variation == 0)
      result.input_fingerprint = fingerprint_text(workspace_->input_fingerprint());
    if (const Fault fault = workspace_->checked_run(*entrant.job)) {
      result.fail(Status::kWrong,
                  variation == 0 ? *fault : "on a later run with a different input, " + *fault);
    }
  });
}

std::vector<CaseResult> Contest::results() const {
  std::vector<CaseResult> results;
  results.reserve(entrants_.size());
  for (const Entrant& entrant : entrants_) results.push_back(entrant.result);
  return results;
}

}  // namespace gpubench

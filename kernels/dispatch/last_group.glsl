// Finds the last group of a dispatch to get to some point, which may then read what the others wrote
// with atomics. Nobody waits. The counter is zero before and after.
#extension GL_KHR_memory_scope_semantics : require

shared bool s_is_last;

bool is_last_of(uint groups, uvec2 counter_address) {
  if (groups > 1) memoryBarrierBuffer();
  barrier();
  if (gb_thread() == 0) {
    s_is_last = atomicAdd(Words(counter_address).at[0], 1, gl_ScopeDevice, gl_StorageSemanticsBuffer,
                          gl_SemanticsAcquireRelease) == groups - 1;
    if (s_is_last) atomicStore(Words(counter_address).at[0], 0u, gl_ScopeDevice, 0, 0);
  }
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                 gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  return s_is_last;
}

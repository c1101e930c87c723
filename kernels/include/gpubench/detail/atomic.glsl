// Part of scan.glsl: applies GB_OP to GB_ATOMIC_TARGET(index) with one atomic for a thread, a
// subgroup or a group. The threads that share an atomic must pass the same index.
#extension GL_EXT_shader_atomic_int64 : enable
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_float2 : enable

void GB_FN(thread_atomic)(uint index, GB_TYPE value) {
  GB_INSTRUCTION(atomic)(GB_ATOMIC_TARGET(index), value);
}

void GB_FN(subgroup_atomic)(uint index, GB_TYPE value) {
  const GB_TYPE total = GB_FN(subgroup_reduce)(value);
  if (gb_elect()) GB_FN(thread_atomic)(index, total);
}

void GB_FN(group_atomic)(uint index, GB_TYPE value) {
  const GB_TYPE total = GB_FN(group_reduce)(value);
  if (gb_thread() == 0) GB_FN(thread_atomic)(index, total);
}

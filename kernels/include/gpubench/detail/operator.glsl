// Part of scan.glsl: turns GB_OP into its function, its identity and its family of instructions.
#ifdef GB_OP
#if GB_OP == GB_ADD
#define GB_COMBINE(a, b) (a + b)
#define GB_IDENTITY GB_TYPE(0)
#define GB_INSTRUCTION(family) family##Add
#elif GB_OP == GB_MUL
#define GB_COMBINE(a, b) (a * b)
#define GB_IDENTITY GB_TYPE(1)
#define GB_INSTRUCTION(family) family##Mul
#elif GB_OP == GB_MIN
#define GB_COMBINE(a, b) min(a, b)
#define GB_IDENTITY GB_TYPE(gb_highest(GB_TYPE(0).x))
#define GB_INSTRUCTION(family) family##Min
#elif GB_OP == GB_MAX
#define GB_COMBINE(a, b) max(a, b)
#define GB_IDENTITY GB_TYPE(gb_lowest(GB_TYPE(0).x))
#define GB_INSTRUCTION(family) family##Max
#elif GB_OP == GB_AND
#define GB_COMBINE(a, b) (a & b)
#define GB_IDENTITY (~GB_TYPE(0))
#define GB_INSTRUCTION(family) family##And
#elif GB_OP == GB_OR
#define GB_COMBINE(a, b) (a | b)
#define GB_IDENTITY GB_TYPE(0)
#define GB_INSTRUCTION(family) family##Or
#elif GB_OP == GB_XOR
#define GB_COMBINE(a, b) (a ^ b)
#define GB_IDENTITY GB_TYPE(0)
#define GB_INSTRUCTION(family) family##Xor
#else
#error GB_OP must be GB_ADD, GB_MUL, GB_MIN, GB_MAX, GB_AND, GB_OR or GB_XOR
#endif
#endif

GB_TYPE GB_FN(identity)() { return GB_IDENTITY; }

GB_TYPE GB_FN(combine)(GB_TYPE earlier, GB_TYPE later) {
#ifdef GB_PRECISE
  precise
#endif
  GB_TYPE combined = GB_COMBINE(earlier, later);
  return combined;
}

// A choice with no branch, since lanes that part need not meet again before the next shuffle.
GB_TYPE GB_FN(select)(bool condition, GB_TYPE if_true, GB_TYPE if_false) {
  return condition ? if_true : if_false;
}

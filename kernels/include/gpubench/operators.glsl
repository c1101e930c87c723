// The built-in operators, and what the library needs to know about each scalar type.
#ifndef GB_OPERATORS_GLSL
#define GB_OPERATORS_GLSL

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : enable

#define GB_ADD 1
#define GB_MUL 2
#define GB_MIN 3
#define GB_MAX 4
#define GB_AND 5
#define GB_OR 6
#define GB_XOR 7

// GB_FN(reduce) is sum_reduce while GB_NAME is sum. The second step expands GB_NAME first.
#define GB_JOIN(name, suffix) name##_##suffix
#define GB_EXPAND_AND_JOIN(name, suffix) GB_JOIN(name, suffix)
#define GB_FN(suffix) GB_EXPAND_AND_JOIN(GB_NAME, suffix)

// In these three families the argument only selects the overload.
uint gb_highest(uint type) { return ~0u; }
int gb_highest(int type) { return 0x7FFFFFFF; }
float gb_highest(float type) { return uintBitsToFloat(0x7F800000u); }
uint64_t gb_highest(uint64_t type) { return ~0ul; }
double gb_highest(double type) { return packDouble2x32(uvec2(0, 0x7FF00000u)); }

uint gb_lowest(uint type) { return 0; }
int gb_lowest(int type) { return ~0x7FFFFFFF; }
float gb_lowest(float type) { return uintBitsToFloat(0xFF800000u); }
uint64_t gb_lowest(uint64_t type) { return 0ul; }
double gb_lowest(double type) { return packDouble2x32(uvec2(0, 0xFFF00000u)); }

uint gb_bit_width(uint type) { return 32; }
uint gb_bit_width(int type) { return 32; }
uint gb_bit_width(float type) { return 32; }
uint gb_bit_width(uint64_t type) { return 64; }
uint gb_bit_width(double type) { return 64; }

uvec2 gb_to_bits(uint value) { return uvec2(value, 0); }
uvec2 gb_to_bits(int value) { return uvec2(value, 0); }
uvec2 gb_to_bits(float value) { return uvec2(floatBitsToUint(value), 0); }
uvec2 gb_to_bits(uint64_t value) { return unpackUint2x32(value); }
uvec2 gb_to_bits(double value) { return unpackDouble2x32(value); }

void gb_from_bits(uvec2 bits, out uint value) { value = bits.x; }
void gb_from_bits(uvec2 bits, out int value) { value = int(bits.x); }
void gb_from_bits(uvec2 bits, out float value) { value = uintBitsToFloat(bits.x); }
void gb_from_bits(uvec2 bits, out uint64_t value) { value = packUint2x32(bits); }
void gb_from_bits(uvec2 bits, out double value) { value = packDouble2x32(bits); }

#endif

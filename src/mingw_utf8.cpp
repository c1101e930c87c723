// GCC 12.2 reads a narrow path with mbrtowc, and MinGW's does not know UTF-8. The linker puts this
// one in its place.
#include <cerrno>
#include <cwchar>

#include <utf8proc.h>

// A letter of two UTF-16 units takes two calls, of which the first leaves one byte and the second
// unit.
// NOLINTNEXTLINE(*-identifier*): the linker fixes the name
extern "C" size_t __wrap_mbrtowc(wchar_t* unit, const char* text, size_t bytes,
                                 mbstate_t* waiting) {
  if (*waiting != 0) {
    *unit = static_cast<wchar_t>(*waiting);
    *waiting = 0;
    return 1;
  }
  utf8proc_int32_t letter = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text),
                                       static_cast<utf8proc_ssize_t>(bytes), &letter);
  if (length <= 0) {
    errno = EILSEQ;
    return static_cast<size_t>(-1);
  }
  if (letter <= 0xFFFF) {
    *unit = static_cast<wchar_t>(letter);
    return letter == 0 ? 0 : length;
  }
  *unit = static_cast<wchar_t>(0xD800 + ((letter - 0x10000) >> 10));
  *waiting = 0xDC00 + (letter & 0x3FF);
  return length - 1;
}

// GCC 12's std::filesystem::path gives narrow strings as UTF-8, but reads them by the C locale,
// which msvcrt.dll cannot set to UTF-8. The linker sends that one conversion here instead.
#ifdef WRAPPED_SYMBOL

#include <windows.h>

#include <locale>

/// std::codecvt<wchar_t, char, std::mbstate_t>::do_in. A path asks for its whole text at once,
/// with room enough. Bytes that are not UTF-8 become U+FFFD.
std::codecvt_base::result widen(const void* facet, std::mbstate_t& state, const char* from,
                                const char* from_end, const char*& from_next, wchar_t* to,
                                wchar_t* to_end, wchar_t*& to_next) asm("__wrap_" WRAPPED_SYMBOL);

std::codecvt_base::result widen(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                const char* from_end, const char*& from_next, wchar_t* to,
                                wchar_t* to_end, wchar_t*& to_next) {
  const int count = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                        static_cast<int>(to_end - to));
  from_next = from_end;
  to_next = to + count;
  return count > 0 || from == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}

#endif

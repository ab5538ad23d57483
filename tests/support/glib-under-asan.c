/* GLib never frees its first table of interned strings once that is outgrown, so that readers need
 * no lock. Its stack is too short for a suppression, so what the libraries allocate before the
 * program starts is not counted as leaked. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void after_libraries(void)
{
    __lsan_enable();
}
#else
typedef int CwNothingToDo;
#endif

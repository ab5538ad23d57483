/* GLib leaks its table of interned strings on purpose each time that it outgrows it. A suppression
 * cannot name that, since stacks end where they enter GLib. So LeakSanitizer overlooks what is
 * allocated while the libraries load, and within g_intern_string(). */

/* Not from their header, which clang-tidy has only beside the sanitizers. */
void __lsan_disable(void);
void __lsan_enable(void);
const char *__real_g_intern_string(const char *text);
const char *__wrap_g_intern_string(const char *text);

__attribute__((section(".preinit_array"),
               used)) static void (*const overlook_loading)(void) = __lsan_disable;

__attribute__((constructor)) static void watch_from_now_on(void)
{
    __lsan_enable();
}

const char *__wrap_g_intern_string(const char *text)
{
    __lsan_disable();
    const char *interned = __real_g_intern_string(text);
    __lsan_enable();
    return interned;
}

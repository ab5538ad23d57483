#include "fuzz/harness.h"
#include "fuzz/study-harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    cw_fuzz_study(text);
    return 0;
}

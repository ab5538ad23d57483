#include "engine/base/pages.h"

#include <sys/mman.h>

#define LARGE_PAGE ((gsize)2 << 20)

void cw_pages_prefer_large(gpointer memory, gsize bytes)
{
#ifdef MADV_HUGEPAGE
    gsize lead = -(guintptr)memory % LARGE_PAGE;
    if (bytes >= lead + LARGE_PAGE)
        madvise((char *)memory + lead, (bytes - lead) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
}

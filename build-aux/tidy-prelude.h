/* Read by clang-tidy before each file. GLib defines five functions for each of the hundreds of types
 * that g_autoptr() knows, and every check walks through them all, only for its findings in a system
 * header to be dropped. The analyzer does not follow a cleanup, so declarations serve as well. */
#define __GLIB_H_INSIDE__
#include <glib/gmacros.h>
#undef __GLIB_H_INSIDE__

#pragma clang system_header
#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                  \
    typedef Type *_GLIB_AUTOPTR_TYPENAME(Type);                                                    \
    typedef GList *_GLIB_AUTOPTR_LIST_TYPENAME(Type);                                              \
    void _GLIB_AUTOPTR_FUNC_NAME(Type)(Type **);                                                   \
    void _GLIB_AUTOPTR_LIST_FUNC_NAME(Type)(GList **);

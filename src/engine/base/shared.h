/* Reference counting for the engine's immutable objects, which threads share freely. */
#pragma once

#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses. */
#define CW_DECLARE_SHARED(Type, prefix)                                                            \
    Type *prefix##_ref(const Type *self);                                                          \
    void prefix##_unref(Type *self);                                                               \
    G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, prefix##_unref)

/* For objects from g_atomic_rc_box_new0(). `clear` frees what the object owns. */
#define CW_DEFINE_SHARED(Type, prefix, clear)                                                      \
    Type *prefix##_ref(const Type *self)                                                           \
    {                                                                                              \
        return self ? g_atomic_rc_box_acquire((Type *)self) : NULL;                                \
    }                                                                                              \
    void prefix##_unref(Type *self)                                                                \
    {                                                                                              \
        if (self)                                                                                  \
            g_atomic_rc_box_release_full(self, (GDestroyNotify)(clear));                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

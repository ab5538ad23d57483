/* Four floats in the compiler's generic vectors, which become SSE2, NEON or plain arithmetic. */
#pragma once

#include <glib.h>

#define CW_QUAD 4

typedef float CwQuad __attribute__((vector_size(CW_QUAD * sizeof(float)), aligned(4), may_alias));
/* What comparing two gives: all bits set in the lanes where it holds. */
typedef gint32 CwQuadMask __attribute__((vector_size(sizeof(CwQuad))));

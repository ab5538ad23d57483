/* Streams one XML part of a zip through expat. Names come without their prefixes. */
#pragma once

#include "engine/files/packed/unpack.h"

typedef struct CwXml CwXml;

/* A reader's own struct starts with this. The handlers are optional. */
struct CwXml {
    void (*start)(CwXml *self, const char *name, const char **attributes);
    void (*end)(CwXml *self, const char *name);
    gboolean collects; /* a handler sets this while the characters are wanted */
    GString *text;     /* which are then added to this */
    GError *error;     /* a handler sets this to give up */
};

/* Stops after about `enough` bytes. A part that is NULL makes the file a damaged one. */
gboolean cw_xml_read(CwXml *self, const CwSource *zip, const CwZipMember *part, gsize enough,
                     CwJob *job, GError **error);
/* Or NULL. */
const char *cw_xml_attribute(const char **attributes, const char *name);
/* A whole number; `fallback` if it is not given. */
guint64 cw_xml_count(const char **attributes, const char *name, guint64 fallback);

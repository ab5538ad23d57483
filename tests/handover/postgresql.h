/* A PostgreSQL server of the test's own, in a temporary folder, that listens only on a socket
 * there. */
#pragma once

#include <glib.h>

typedef struct CwPostgresql CwPostgresql;

/* NULL if none is installed. */
CwPostgresql *cw_postgresql_start(void);
/* Stops it, and removes its folder. */
void cw_postgresql_stop(CwPostgresql *self);
/* The script must succeed. Returns its rows as lines, with | between the cells. */
char *cw_postgresql_run(const CwPostgresql *self, const char *script);

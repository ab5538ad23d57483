/* The edits that answer a warning about the data. */
#pragma once

#include "engine/base/warnings.h"
#include "engine/study/study.h"

#define CW_MAX_REMEDIES 2

typedef enum {
    CW_REMEDY_ROLE,
    CW_REMEDY_TYPE,
    CW_REMEDY_TIDY,
    CW_REMEDY_DECIMAL,
    CW_REMEDY_DATES,
} CwRemedyKind;

/* A plain value. */
typedef struct {
    const char *label; /* for a button; translated */
    CwRemedyKind kind;
    int value;          /* a CwRole, CwColumnType, CwTidy flag, decimal mark or CwDateOrder */
    const char *column; /* interned, or NULL */
} CwRemedy;

/* Fills in up to CW_MAX_REMEDIES for one of `dataset`'s warnings, and returns how many. */
guint cw_remedies_find(const CwWarning *warning, const CwDataset *dataset, CwRemedy *remedies);
/* `study` must not be shared yet. */
void cw_remedy_apply(const CwRemedy *self, CwStudy *study);

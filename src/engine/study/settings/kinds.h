/* The sorts of setting, and the ways to read a value that they share with other options. */
#pragma once

#include "engine/study/settings/setting.h"

/* These fail with CW_ERROR_USAGE. */
gboolean cw_read_whole(const char *text, guint64 least, guint64 most, guint64 *value,
                       GError **error);
/* The index of the choice with this id, in any letter case; or −1. */
int cw_read_choice(const char *text, const CwChoice *choices, GError **error);
/* From 0 to CW_MAX_COST. */
gboolean cw_read_cost(const char *text, double *cost, GError **error);
/* Users' text as a study keeps it: valid UTF-8, interned. */
const char *cw_read_text(const char *text);

/* Each comment gives the type of the field. */
extern const CwSettingKind cw_kind_name;   /* interned: of a column or a class, so "" is one too */
extern const CwSettingKind cw_kind_text;   /* interned; "" is not given */
extern const CwSettingKind cw_kind_count;  /* guint, from `least` to `most` */
extern const CwSettingKind cw_kind_seed;   /* guint64 */
extern const CwSettingKind cw_kind_flag;   /* gboolean */
extern const CwSettingKind cw_kind_choice; /* an enum that indexes `choices` */
extern const CwSettingKind cw_kind_flags;  /* guint, with a bit for each of `choices` */
/* A CwSource. It cannot be parsed: each front end loads the file in its own way. */
extern const CwSettingKind cw_kind_source;

/* Reading the table. For markers, `variant` is whether the values mean missing. */
extern const CwSettingKind cw_kind_encoding, cw_kind_delimiter, cw_kind_decimal, cw_kind_header,
    cw_kind_markers, cw_kind_formulas;

/* Columns. `variant` is the CwRole or the CwColumnType that is given to those listed. */
extern const CwSettingKind cw_kind_role, cw_kind_type, cw_kind_other_types, cw_kind_columns,
    cw_kind_names, cw_kind_accepted, cw_kind_score;

extern const CwSettingKind cw_kind_chain, cw_kind_model, cw_kind_chains, cw_kind_models,
    cw_kind_pins;

extern const CwSettingKind cw_kind_slides, cw_kind_executive_slides;

/* Terms. A cost and a share are doubles, with 0 for not given. */
extern const CwSettingKind cw_kind_cost, cw_kind_share, cw_kind_currency, cw_kind_rule,
    cw_kind_cost_cells, cw_kind_metric;

/* The business case. A success rate and a quantity, from `least` on, are doubles too. */
extern const CwSettingKind cw_kind_success, cw_kind_quantity, cw_kind_capacity, cw_kind_baseline,
    cw_kind_nouns;
/* Indexed by CwFlagBy and by CwPurpose; they end with {NULL}. */
extern const CwChoice cw_flag_by_choices[], cw_purpose_choices[];
/* As their options take them. */
char *cw_capacity_to_string(CwCapacity capacity);
char *cw_noun_to_string(CwNoun noun, const char *word);

extern const CwSettingKind cw_kind_zoom; /* a CwExtent */

/* For kinds of a double that is 0 where not given. */
void cw_format_amount(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                      GPtrArray *values);
char *cw_show_amount(const CwSetting *setting, const CwStudy *study);
char *cw_show_share(const CwSetting *setting, const CwStudy *study);

/* For kinds of an interned string, and of a list as in list.h. */
void cw_format_interned(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values);
void cw_format_list(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                    GPtrArray *values);

#define CW_FIELD(type, setting, study) (*(type *)cw_setting_field(setting, study))

/* What a program does once, before it uses the engine. */
#pragma once

/* Sets up the locale, the translations and the numerical libraries. */
void cw_runtime_init(void);

/* The tag of the language of this thread's wording, such as "zh-TW". */
const char *cw_runtime_language(void);

/* The path of installed data such as "locale". It is found from the running program, so that an
 * installation can be moved. Free with g_free(). */
char *cw_runtime_data_path(const char *name);
/* The folder of the translations. Free with g_free(). */
char *cw_runtime_locale_path(void);

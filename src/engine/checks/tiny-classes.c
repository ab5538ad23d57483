/* Classes with too few rows to judge. */
#include "engine/checks/draft.h"
#include "engine/table/classes.h"
#include "engine/values/words.h"

void cw_draft_warn_of_tiny_classes(const CwDraft *self)
{
    const CwDataset *dataset = self->dataset;
    const gsize *counts = dataset->class_counts;
    const char *target = dataset->columns[dataset->target]->name;
    guint n_classes = g_strv_length(self->classes), n_tiny = 0;
    gboolean two_remain = n_classes > 2 && counts[1] >= CW_TINY_CLASS;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint label = 0; label < n_classes; label++) {
        if (counts[label] >= CW_TINY_CLASS)
            continue;
        g_autofree char *name = cw_word_shorten(self->classes[label]);
        int intended = cw_labels_intended(self->classes, n_classes, counts, label);
        if (intended >= 0)
            cw_warn(dataset->warnings, CW_WARN_TYPO_CLASS, target, .value = name,
                    .class = self->classes[intended], .count = counts[label]);
        else if (two_remain)
            cw_word_list(names, n_tiny++, name);
        else if (label == n_classes - 1 || counts[n_classes - 1] >= CW_TINY_CLASS)
            cw_warn(dataset->warnings, CW_WARN_TINY_OF_TWO, target, .class = name,
                    .count = counts[label]);
    }
    if (n_tiny > 0)
        cw_warn(dataset->warnings, CW_WARN_TINY_CLASS, target, .count = n_tiny,
                .value = names->str);
}

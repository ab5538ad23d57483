#include "report/scatter/scatter-legend.h"

#include "report/words/row-words.h"

#include "engine/base/i18n.h"

#define MOST_VALUES_SHOWN 10

static char *layer_label(const CwScene *scene, const CwLayer *layer)
{
    static const char *const outcomes[] = {N_("Left alone"), N_("Caught"), N_("False alarms"),
                                           N_("Missed")};
    const CwSample *sample = scene->scatter->sample;
    const CwSchema *schema = sample->input->schema;
    if (layer->kind == CW_LAYER_MADE)
        return cw_made_label(sample, layer->step);
    if (layer->kind == CW_LAYER_REMOVED)
        return cw_removed_label(sample, layer->step);
    if (layer->kind == CW_LAYER_INPUT)
        return layer->label >= CW_SWITCH_LAST_CLASS && schema->n_classes > CW_SWITCH_LAST_CLASS + 1
                   ? g_strdup(_("Other classes"))
                   : cw_class_name(schema->classes[layer->label]);
    if (schema->n_classes == 2)
        return g_strdup(_(outcomes[layer->legend_switch]));
    return g_strdup(layer->kind == CW_LAYER_RIGHT ? _("Predicted rightly")
                                                  : _("Predicted wrongly"));
}

static void add_entry(const CwScatterLook *look, CwLegend *legend, int which, CwMark mark,
                      const char *label, gsize count)
{
    CwLegendEntry *entry = cw_legend_add(legend, mark, label);
    entry->id = which;
    entry->off = cw_switch_is_off(look->hidden, which);
    if (count > 0)
        g_strlcpy(entry->count, cw_format_count((double)count).text, sizeof entry->count);
}

static void add_layers(const CwScatterLook *look, const CwTheme *theme, int which, CwLegend *legend)
{
    const CwScene *scene = cw_look_scene(look);
    guint n_classes = scene->scatter->projection->schema->n_classes, n_layers = 0;
    const CwLayer *found = NULL;
    gsize count = 0;
    for (guint i = 0; i < scene->layers->len; i++) {
        const CwLayer *layer = &g_array_index(scene->layers, CwLayer, i);
        if (layer->legend_switch == which) {
            found = layer;
            count += layer->rows->len;
            n_layers++;
        }
    }
    if (!found)
        return;
    CwMark mark = cw_layer_mark(found, theme, n_classes);
    if (found->kind == CW_LAYER_MADE)
        mark.color = cw_theme_series(theme, found->label);
    if (n_layers > 1 && found->kind < CW_LAYER_RIGHT)
        mark.color = theme->muted;
    mark.color.alpha = 1;
    mark.radius = mark.shape == CW_MARK_DIAMOND ? 4 : 3.2;
    g_autofree char *label = layer_label(scene, found);
    /* Side by side, a class has another count in each panel. */
    add_entry(look, legend, which, mark, label,
              look->scenes[1] && found->kind == CW_LAYER_INPUT ? 0 : count);
}

void cw_scatter_fill_legend(const CwScatterLook *look, const CwTheme *theme, CwLegend *legend)
{
    const CwScene *scene = cw_look_scene(look);
    for (int which = CW_SWITCH_CLASS; which < CW_SWITCH_LINKS; which++)
        add_layers(look, theme, which, legend);
    if (scene->links->len > 0)
        add_entry(look, legend, CW_SWITCH_LINKS, (CwMark){CW_MARK_LINE, theme->ink, 1.1},
                  _("Tomek pairs"), scene->links->len);
    if (scene->scatter->dataset->segments)
        add_entry(look, legend, CW_SWITCH_SEGMENTS, (CwMark){CW_MARK_LINE, theme->ink, 1.1},
                  _("Some rows that lie exactly between two others"), 0);
    if (look->regions && look->regions->n_regions > 0)
        add_entry(look, legend, CW_SWITCH_REGIONS,
                  (CwMark){CW_MARK_SQUARE,
                           cw_color_fade(look->regions->n_regions == 1 ? cw_theme_series(theme, 1)
                                                                       : theme->muted,
                                         0.25),
                           5},
                  look->regions->n_regions == 1 ? _("Flagged by the model")
                                                : _("The model’s regions"),
                  0);
    if (look->reference && look->reference->n_regions > 0)
        add_entry(look, legend, CW_SWITCH_REFERENCE,
                  (CwMark){CW_MARK_DASHED_LINE, theme->muted, 1.2},
                  _("Boundary without resampling"), 0);
}

char *cw_scatter_axis_title(const CwProjection *projection, guint axis)
{
    if (projection->components)
        return g_strdup_printf(_("Principal component %u (%s)"), axis + 1,
                               cw_format_percent(projection->variance[axis]).text);
    if (projection->features[axis] == CW_NO_FEATURE)
        return g_strdup(_("Spread at random"));
    return g_strdup(cw_schema_feature_name(projection->schema, projection->features[axis]));
}

char *cw_scatter_caveat(const CwScatterLook *look)
{
    const CwProjection *projection = look->scenes[0]->scatter->projection;
    if (cw_projection_is_whole(projection) || cw_schema_n_features(projection->schema) == 1)
        return g_strdup("");
    return g_strdup_printf(
        look->regions
            ? _("These axes show %s of the variance, so neighbours here need not be neighbours in the data, and the model’s regions are approximate.")
            : _("These axes show %s of the variance, so neighbours here need not be neighbours in the data."),
        cw_format_percent(MIN(projection->variance[0] + projection->variance[1], 1)).text);
}

char *cw_scatter_description(const CwScatterLook *look)
{
    const CwScene *scene = cw_look_scene(look);
    gsize totals[CW_LAYER_WRONG + 1] = {0};
    for (guint i = 0; i < scene->layers->len; i++) {
        const CwLayer *layer = &g_array_index(scene->layers, CwLayer, i);
        totals[layer->kind >= CW_LAYER_RIGHT ? CW_LAYER_INPUT : layer->kind] += layer->rows->len;
    }
    g_autofree char *across = cw_scatter_axis_title(scene->scatter->projection, 0);
    g_autofree char *up = cw_scatter_axis_title(scene->scatter->projection, 1);
    return g_strdup_printf(
        _("A scatter of “%s” against “%s”. Input rows kept: %s. Rows made: %s. Rows removed: %s."),
        up, across, cw_format_count((double)totals[CW_LAYER_INPUT]).text,
        cw_format_count((double)totals[CW_LAYER_MADE]).text,
        cw_format_count((double)totals[CW_LAYER_REMOVED]).text);
}

char *cw_scatter_row_text(const CwScene *scene, guint32 row)
{
    const CwScatter *scatter = scene->scatter;
    const CwSchema *schema = scatter->projection->schema;
    g_autofree char *heading = cw_row_heading(scatter, row);
    g_autofree char *fate = cw_fate_label(scatter->sample, row);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s", heading, fate);
    for (guint i = 0; i < scene->piles->len; i++) {
        const CwPile *pile = &g_array_index(scene->piles, CwPile, i);
        if (pile->row == scatter->twins[row]) {
            g_string_append_c(text, '\n');
            g_string_append_printf(text, _("%s identical rows lie here"),
                                   cw_format_count(pile->count).text);
        }
    }
    guint n_features = cw_schema_n_features(schema);
    for (guint place = 0; place < MIN(n_features, MOST_VALUES_SHOWN); place++) {
        guint feature = cw_projection_feature_at(scatter->projection, place);
        g_autofree char *value = cw_sample_cell_text(scatter->sample, row, feature);
        g_string_append_printf(text, "\n%s: %s", cw_schema_feature_name(schema, feature),
                               *value ? value : _("missing"));
    }
    if (n_features > MOST_VALUES_SHOWN)
        g_string_append(text, "\n…");
    return g_string_free(text, FALSE);
}

#include "report/scatter/scatter-legend.h"

#include "engine/base/placeholders.h"
#include "report/scatter/overlays.h"
#include "report/words/area-words.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"

#define MOST_VALUES_SHOWN 10

static char *layer_label(const CwScene *scene, const CwLayer *layer)
{
    static const char *const outcomes[] = {N_("Left alone (TN)"), N_("Caught (TP)"),
                                           N_("False alarms (FP)"), N_("Missed (FN)")};
    const CwSample *sample = scene->scatter->sample;
    const CwSchema *schema = sample->input->schema;
    if (layer->kind == CW_LAYER_MADE)
        return cw_made_label(sample, layer->step);
    if (layer->kind == CW_LAYER_REMOVED)
        return cw_removed_label(sample, layer->step, layer->removal);
    if (layer->kind == CW_LAYER_INPUT)
        return layer->label >= CW_SWITCH_LAST_CLASS && schema->n_classes > CW_SWITCH_LAST_CLASS + 1
                   ? g_strdup(_("Other classes"))
                   : cw_class_name(schema->classes[layer->label]);
    if (schema->n_classes == 2)
        return g_strdup(_(outcomes[layer->legend_switch]));
    return g_strdup(layer->kind == CW_LAYER_RIGHT ? _("Classified correctly") : _("Misclassified"));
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

static void add_layers(const CwScatterLook *look, const CwTheme *theme, int which,
                       const CwLayer *crowd, CwLegend *legend)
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
    if (found == crowd && n_layers == 1)
        mark = (CwMark){CW_MARK_SQUARE, cw_color_fade(mark.color, 0.45), 5};
    g_autofree char *label = layer_label(scene, found);
    /* Side by side, a class has another count in each panel. */
    add_entry(look, legend, which, mark, label,
              look->scenes[1] && found->kind == CW_LAYER_INPUT ? 0 : count);
}

static void add_regions(const CwScatterLook *look, const CwTheme *theme, CwLegend *legend)
{
    const CwRegions *regions = look->regions;
    gboolean binary = regions->n_regions == 1;
    CwMark shade = {CW_MARK_SQUARE,
                    cw_color_fade(binary ? cw_theme_series(theme, 1) : theme->muted, 0.25), 5};
    if (binary)
        add_entry(look, legend, CW_SWITCH_REGIONS, regions->honest ? shade : cw_flag_ring(1, theme),
                  look->decision && !look->decision->scores->frame_rows
                      ? _("Flagged among these training rows")
                      : _("Flagged by the model"),
                  regions->flagged->len);
    else if (regions->honest)
        add_entry(look, legend, CW_SWITCH_REGIONS, shade, _("Decision regions"), 0);
}

void cw_scatter_fill_legend(const CwScatterLook *look, const CwTheme *theme, CwLegend *legend)
{
    const CwScene *scene = cw_look_scene(look);
    const CwLayer *crowd = cw_scene_find_crowd(scene, &look->view, NULL);
    for (int which = CW_SWITCH_CLASS; which < CW_SWITCH_LINKS; which++)
        add_layers(look, theme, which, crowd, legend);
    if (scene->links->len > 0)
        add_entry(look, legend, CW_SWITCH_LINKS, (CwMark){CW_MARK_LINE, theme->ink, 1.1},
                  _("Tomek links"), scene->links->len);
    if (scene->scatter->dataset->segments)
        add_entry(look, legend, CW_SWITCH_SEGMENTS, (CwMark){CW_MARK_LINE, theme->ink, 1.1},
                  _("Some rows that lie exactly between two others"), 0);
    if (look->regions)
        add_regions(look, theme, legend);
    if (scene->scatter->areas.count > 0)
        add_entry(look, legend, CW_SWITCH_AREAS, (CwMark){CW_MARK_DOT, theme->ink, 2},
                  _("Clusters"), 0);
    if (cw_scatter_count_large_piles(look, scene) > 0)
        add_entry(look, legend, CW_SWITCH_PILES, (CwMark){CW_MARK_RING, theme->muted, 4},
                  _("×n identical rows"), 0);
    if (cw_look_has_reference(look))
        add_entry(look, legend, CW_SWITCH_REFERENCE,
                  (CwMark){CW_MARK_DASHED_LINE, theme->muted, 1.2},
                  _("Boundary without resampling"), 0);
}

char *cw_scatter_axis_title(const CwProjection *projection, guint axis)
{
    if (projection->kind == CW_AXES_MAP)
        return g_strdup(_("Neighbour map"));
    if (projection->kind == CW_AXES_SCORE)
        return axis == 0 ? g_strdup(_("Score"))
                         : g_strdup_printf(
                               _("The rest, led by “%s”"),
                               cw_schema_feature_name(projection->schema, projection->leader));
    if (projection->components)
        return g_strdup_printf(_("Principal component %u (%s)"), axis + 1,
                               cw_format_percent(projection->variance[axis]).text);
    if (projection->features[axis] == CW_NO_FEATURE)
        return g_strdup(_("Spread at random"));
    return g_strdup(cw_schema_feature_name(projection->schema, projection->features[axis]));
}

static char *axes_caveat(const CwScatterLook *look)
{
    const CwSample *sample = look->scenes[0]->scatter->sample;
    const CwProjection *projection = look->scenes[0]->scatter->projection;
    guint n_features = cw_schema_n_features(projection->schema);
    if (projection->partial)
        return g_strdup(_(
            "This shows every minority row and a sample of the others, which are still being placed."));
    if (projection->kind == CW_AXES_MAP)
        return g_strdup(_(
            "Rows that are alike in all their columns lie close together. Distances between islands mean little."));
    if (projection->held_out)
        return g_strdup(
            _("These are the rows of the out-of-time test, which are never resampled."));
    if (projection->kind == CW_AXES_SCORE && look->decision &&
        look->decision->scores->scenario.score_column)
        return NULL;
    if (projection->kind == CW_AXES_SCORE)
        return cw_join_sentences(g_strdup(_("Each row is scored by a model that never saw it.")),
                                 sample->n_rows > sample->input->n_rows
                                     ? g_strdup(_("Synthetic rows lie by their sources."))
                                     : NULL);
    if (cw_projection_is_whole(projection) || n_features == 1)
        return NULL;
    return g_strdup_printf(
        _("These axes show %s of the variance, so neighbours here need not be neighbours in the data."),
        cw_format_percent(MIN(projection->variance[0] + projection->variance[1], 1)).text);
}

static char *why_not_shaded(const CwScatterLook *look)
{
    const CwRegions *regions = look->regions;
    if (regions && isnan(regions->line) &&
        look->scenes[0]->scatter->projection->kind == CW_AXES_SCORE)
        return g_strdup(_(
            "There is no threshold line, because rows are flagged by their value or within a capacity."));
    if (!regions || regions->honest || regions->n_regions == 0)
        return NULL;
    if (regions->exact)
        return g_strdup(
            _("No region is shaded, because it differs too much from one fold to the next."));
    if (regions->n_regions > 1)
        return g_strdup(
            _("No regions are shaded, because the predicted classes mingle on these axes."));
    return g_strdup(
        regions->held <= regions->pure
            ? _("No region is shaded, because it would miss too many flagged rows on these axes.")
            : _("No region is shaded, because it would hold too many unflagged rows on these axes."));
}

char *cw_scatter_caveat(const CwScatterLook *look)
{
    char *caveat = cw_join_sentences(axes_caveat(look), why_not_shaded(look));
    return caveat ? caveat : g_strdup("");
}

static char *describe_axes(const CwProjection *projection)
{
    if (projection->kind == CW_AXES_MAP)
        return g_strdup(_("A map on which rows that are alike lie close together."));
    if (projection->kind == CW_AXES_SCORE)
        return g_strdup(_("A scatter with each row’s score on the x axis."));
    g_autofree char *across = cw_scatter_axis_title(projection, 0),
                    *up = cw_scatter_axis_title(projection, 1);
    return g_strdup_printf(_("A scatter of “%s” against “%s”."), up, across);
}

char *cw_scatter_description(const CwScatterLook *look)
{
    const CwScene *scene = cw_look_scene(look);
    const CwScatter *scatter = scene->scatter;
    gsize totals[CW_LAYER_WRONG + 1] = {0};
    for (guint i = 0; i < scene->layers->len; i++) {
        const CwLayer *layer = &g_array_index(scene->layers, CwLayer, i);
        totals[layer->kind >= CW_LAYER_RIGHT ? CW_LAYER_INPUT : layer->kind] += layer->rows->len;
    }
    char *text = cw_join_sentences(
        describe_axes(scatter->projection),
        g_strdup_printf(_("Original rows kept: %s. Synthetic rows: %s. Rows removed: %s."),
                        cw_format_count((double)totals[CW_LAYER_INPUT]).text,
                        cw_format_count((double)totals[CW_LAYER_MADE]).text,
                        cw_format_count((double)totals[CW_LAYER_REMOVED]).text));
    for (const CwArea *area = scatter->areas.each;
         area < scatter->areas.each + scatter->areas.count; area++) {
        g_autofree char *name = cw_area_name(area, scatter->dataset, FALSE),
                        *counts = cw_area_counts(area, scatter->dataset);
        text = cw_join_sentences(text, g_strdup_printf(_("One cluster is %s (%s)."), name, counts));
    }
    return cw_join_sentences(text, why_not_shaded(look));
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

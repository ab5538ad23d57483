#include "view/handover/card-sections.h"

#include "report/reasons/words.h"
#include "view/widgets/widgets.h"

#define TILES_ACROSS 3

static void add_text(GtkBox *box, const char *text, const char *css_classes)
{
    GtkWidget *label = cw_view_new_label(text, 0, css_classes);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "single-line-mode", FALSE, "wrap", TRUE,
                 "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
    gtk_box_append(box, label);
}

static GtkWidget *new_figures(const CwCard *card)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 6,
                                 "column-spacing", 6, "margin-top", 4, NULL);
    for (int i = 0; i < (int)card->n_figures; i++) {
        GtkBox *tile = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
        gtk_widget_add_css_class(GTK_WIDGET(tile), "tile");
        add_text(tile, card->figures[i].value.text, "value numeric");
        add_text(tile, card->figures[i].label, "caption");
        add_text(tile, card->figures[i].interval, "caption muted numeric");
        gtk_grid_attach(grid, GTK_WIDGET(tile), i % TILES_ACROSS, i / TILES_ACROSS, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static GtkWidget *new_drivers(const CwCard *card)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 8, "margin-top", 4, NULL);
    for (int i = 0; i < (int)card->n_drivers; i++) {
        const CwPromisedDriver *driver = &card->drivers[i];
        GtkWidget *name = cw_view_new_label(driver->column, 0, NULL);
        gtk_label_set_max_width_chars(GTK_LABEL(name), 20);
        GtkWidget *bar =
            g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", cw_card_driver_length(card, i),
                         "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
        cw_view_set_name(bar, driver->column);
        gtk_grid_attach(grid, name, 0, i, 1, 1);
        gtk_grid_attach(grid, bar, 1, i, 1, 1);
        gtk_grid_attach(
            grid, cw_view_new_label(cw_format_percent_aligned(driver->share).text, 1, "numeric"), 2,
            i, 1, 1);
        gtk_grid_attach(grid,
                        cw_view_new_label(cw_direction_arrow(driver->direction), 0.5f, "muted"), 3,
                        i, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static void add_section(GtkBox *box, const CwCard *card, CwCardSection section)
{
    gboolean is_note = section == CW_CARD_PROMISE || section == CW_CARD_DRIVERS;
    add_text(box, cw_card_heading(section), "heading");
    for (guint i = 0; i < card->lines[section]->len; i++)
        add_text(box, card->lines[section]->pdata[i], is_note ? "caption muted" : NULL);
    if (is_note)
        gtk_box_append(box, section == CW_CARD_PROMISE ? new_figures(card) : new_drivers(card));
}

void cw_view_add_card(GtkBox *box, const CwCard *card)
{
    add_text(box, card->title, "title-2");
    add_text(box, card->subtitle, "muted");
    if (card->caution)
        add_text(box, card->caution, "notice");
    for (CwCardSection section = 0; section < CW_N_CARD_SECTIONS; section++)
        if (card->lines[section]->len > 0)
            add_section(box, card, section);
}

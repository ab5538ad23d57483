#include "view/decision/actions-card.h"

#include "view/widgets/rows-view.h"

#include "engine/base/i18n.h"

struct _CwActionsCard {
    CwPane parent;
    GtkLabel *count;
    GtkEditable *search;
    CwRowsView *rows;
    CwSlot *slot;
    CwListedReasons *reasons;
    CwSorting sorting;
};

G_DEFINE_FINAL_TYPE(CwActionsCard, cw_actions_card, CW_TYPE_PANE)

static void on_listed(CwActionsCard *self)
{
    const CwActionRows *actions = cw_slot_get_current(self->slot);
    if (!actions)
        return;
    CwText all = cw_format_count((double)actions->list->n_actions);
    g_autofree char *count =
        actions->order->len < actions->list->n_actions
            ? g_strdup_printf(_("%s of %s"), cw_format_count(actions->order->len).text, all.text)
            : g_strdup_printf(_("%s in the evaluated rows"), all.text);
    if (actions->list->n_actions == 0) {
        g_free(count);
        count = g_strdup(_("No row passes the threshold"));
    }
    g_autoptr(CwRowList) rows = cw_row_list_new_for_actions(actions, self->reasons);
    cw_view_set_text(self->count, count);
    cw_rows_view_show_sorting(self->rows, self->sorting);
    cw_rows_view_set_rows(self->rows, rows);
    cw_view_set_class(self->rows, "stale", FALSE);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwActionsCard *self = CW_ACTIONS_CARD(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    const CwActionRows *shown = cw_slot_get_result(self->slot);
    cw_view_set_class(self->rows, "stale", shown && shown->list->decision != decision);
    if (cw_session_is_at_rest(session) && decision && cw_scores_are_binary(decision->scores))
        cw_action_rows_request(self->slot, decision, gtk_editable_get_text(self->search),
                               self->sorting);
    else
        cw_slot_suspend(self->slot);
}

static void on_search_changed(CwActionsCard *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void on_title_clicked(CwActionsCard *self, guint column)
{
    const CwActionRows *shown = cw_slot_get_result(self->slot);
    if (g_array_index(shown->columns, CwActionColumn, column).content == CW_ACTION_REASON)
        return;
    /* Of amounts and chances, the largest are the first that anyone looks for. */
    gboolean largest_first =
        column > 1 && g_array_index(shown->columns, CwActionColumn, column).numeric;
    self->sorting = (CwSorting){column, column == self->sorting.column ? !self->sorting.falling
                                                                       : largest_first};
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwActionsCard *self = CW_ACTIONS_CARD(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_action_rows_kind);
    g_signal_connect_object(self->slot, "finished", G_CALLBACK(on_listed), self, G_CONNECT_SWAPPED);
    self->reasons = cw_listed_reasons_new(cw_session_get_activity(session));
    g_signal_connect_object(self->reasons, "changed", G_CALLBACK(cw_rows_view_refill), self->rows,
                            G_CONNECT_SWAPPED);
}

static void cw_actions_card_dispose(GObject *object)
{
    g_clear_object(&CW_ACTIONS_CARD(object)->slot);
    g_clear_object(&CW_ACTIONS_CARD(object)->reasons);
    G_OBJECT_CLASS(cw_actions_card_parent_class)->dispose(object);
}

static void cw_actions_card_class_init(CwActionsCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_actions_card_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_ROWS_VIEW);
    gtk_widget_class_set_css_name(widget_class, "actions");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("actions-card"));
    gtk_widget_class_bind_template_child(widget_class, CwActionsCard, count);
    gtk_widget_class_bind_template_child(widget_class, CwActionsCard, search);
    gtk_widget_class_bind_template_child(widget_class, CwActionsCard, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_title_clicked);
}

static void cw_actions_card_init(CwActionsCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

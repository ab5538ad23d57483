/* What the model promised. */
#include "engine/handover/file/parts.h"

/* The years 1 to 9999. */
#define DAYS ((CwBounds){-719162, 2932896, TRUE})
#define FIGURE ((CwBounds){-DBL_MAX, DBL_MAX, TRUE})

/* A metric that the file lacks is undefined, so that later releases can add some. */
static void carry_figure(CwCodec *codec, const char *name, double *value, CwInterval *interval)
{
    if (!cw_codec_has(codec, name, TRUE)) {
        *value = interval->low = interval->high = NAN;
        return;
    }
    cw_codec_enter_each(codec, name, 3);
    cw_codec_number(codec, NULL, value, CW_ANY_NUMBER);
    cw_codec_number(codec, NULL, &interval->low, CW_ANY_NUMBER);
    cw_codec_number(codec, NULL, &interval->high, CW_ANY_NUMBER);
    cw_codec_leave(codec);
}

static void carry_drivers(CwCodec *codec, CwPromise *self)
{
    static const CwChoice directions[] = {{"none"}, {"up"}, {"down"}, {"mixed"}, {NULL}};
    self->n_drivers = cw_codec_enter_list(codec, "drivers", self->n_drivers, CW_PROMISED_DRIVERS);
    for (CwPromisedDriver *driver = self->drivers; driver < self->drivers + self->n_drivers;
         driver++) {
        cw_codec_enter(codec, NULL);
        cw_codec_interned(codec, "column", &driver->column);
        cw_codec_require(codec, "drivers", driver->column != NULL);
        cw_codec_number(codec, "share", &driver->share, CW_SHARE);
        cw_codec_choice(codec, "direction", &driver->direction, directions);
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
}

static void carry_blind_spots(CwCodec *codec, CwPromise *self)
{
    self->n_blind_spots =
        cw_codec_enter_list(codec, "blind_spots", self->n_blind_spots, CW_MOST_BLIND_SPOTS);
    for (CwBlindSpot *spot = self->blind_spots; spot < self->blind_spots + self->n_blind_spots;
         spot++) {
        cw_codec_enter(codec, NULL);
        cw_codec_interned(codec, "column", &spot->column);
        cw_codec_interned(codec, "value", &spot->value);
        cw_codec_require(codec, "blind_spots", spot->column && spot->value);
        cw_codec_size(codec, "positives", &spot->positives, 0, CW_MAX_ROWS);
        cw_codec_number(codec, "recall", &spot->recall, CW_SHARE);
        cw_codec_number(codec, "recall_elsewhere", &spot->recall_of_rest, CW_SHARE);
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
}

void cw_carry_promise(CwCodec *codec, CwPromise *promise)
{
    static const CwChoice validations[] = {{"folds"}, {"order"}, {"test"}, {NULL}};
    static const CwChoice baselines[] = {{"auto"}, {"nobody"}, {"everybody"}, {"today"}, {NULL}};
    cw_codec_enter(codec, "promise");
    cw_codec_choice(codec, "validation", &promise->validation, validations);
    cw_codec_count(codec, "folds", &promise->n_folds, 1, CW_MAX_FOLDS);
    cw_codec_size(codec, "rows", &promise->n_judged, 1, CW_MAX_ROWS);
    cw_codec_enter(codec, "metrics");
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        carry_figure(codec, cw_metric_info(metric)->id, &promise->metrics[metric],
                     &promise->intervals[metric]);
    cw_codec_leave(codec);
    cw_codec_number(codec, "ks", &promise->ks, FIGURE);
    carry_figure(codec, "saving", &promise->saving, &promise->saving_interval);
    cw_codec_number(codec, "per_period", &promise->per_period, FIGURE);
    cw_codec_choice(codec, "baseline", &promise->against, baselines);
    cw_codec_choice(codec, "advice", &promise->advice, cw_advice_choices);
    cw_codec_number(codec, "first_day", &promise->first_day, DAYS);
    cw_codec_number(codec, "last_day", &promise->last_day, DAYS);
    cw_codec_require(codec, "last_day", !isnan(promise->first_day) == !isnan(promise->last_day));
    carry_drivers(codec, promise);
    carry_blind_spots(codec, promise);
    cw_codec_interned(codec, "caveats", &promise->caveats);
    cw_codec_leave(codec);
}

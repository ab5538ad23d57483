/* Trains a generative adversarial network on a class, and draws rows from its generator. */
#include "engine/base/warnings.h"
#include "engine/samplers/generators/adversaries.h"

#include "engine/base/i18n.h"
#include <string.h>

#define GENERATOR_RATE 1e-3
#define DISCRIMINATOR_RATE 2e-3
#define LOSS_POINTS 100
#define TRAINING_SHARE 0.9

/* The players circle round their balance rather than settle on it, so the rates fall to 0 and the
 * generator that is kept is the mean over the last part of training (Yazıcı et al. 2019). */
#define AVERAGED_SHARE 0.25

static gboolean train(CwAdversaries *adversaries, guint n_rounds, CwRandom *random, GArray *losses,
                      CwJob *job, GError **error)
{
    CwPerceptron *generator = &adversaries->generator;
    g_autofree double *mean = cw_try_new(double, generator->n_parameters, error);
    if (!mean)
        return FALSE;
    guint stretch = n_rounds / LOSS_POINTS, n_averaged = (guint)(AVERAGED_SHARE * n_rounds);
    CwLoss loss = {0};
    for (guint round = 1; round <= n_rounds; round++) {
        if (!cw_job_check(job, error))
            return FALSE;
        double pace = fmin(1, 2 * (1 - (round - 1.0) / n_rounds));
        cw_adversaries_forge(adversaries, random);
        loss.discriminator += cw_adversaries_train_discriminator(adversaries, random) / stretch;
        cw_perceptron_update(&adversaries->discriminator, pace * DISCRIMINATOR_RATE);
        loss.generator += cw_adversaries_train_generator(adversaries, random) / stretch;
        cw_perceptron_update(generator, pace * GENERATOR_RATE);

        for (gsize i = 0; round + n_averaged > n_rounds && i < generator->n_parameters; i++)
            mean[i] += generator->parameters[i] / n_averaged;
        if (round % stretch == 0) {
            loss.round = round;
            g_array_append_val(losses, loss);
            loss = (CwLoss){0};
        }
        cw_job_advance(job, TRAINING_SHARE / n_rounds);
    }
    memcpy(generator->parameters, mean, generator->n_parameters * sizeof *mean);
    return TRUE;
}

typedef struct {
    const CwStep *step;
    const CwBatch *batch;
    const CwAdversaries *adversaries;
} Drawing;

static void draw_rows(gsize begin, gsize end, gpointer data)
{
    const Drawing *drawing = data;
    const CwCoding *coding = drawing->adversaries->coding;
    CwRandom random = cw_random_branch(&drawing->batch->random, begin);
    g_auto(CwPass) pass = {0};
    cw_pass_init(&pass, &drawing->adversaries->generator);
    cw_adversaries_generate(drawing->adversaries, &pass, &random);
    for (gsize nth = begin; nth < end; nth++) {
        for (guint i = 0; i < coding->n_features; i++) {
            const CwCodedFeature *feature = &coding->features[i];
            const double *outputs = pass.outputs + (nth - begin) * coding->width + feature->offset;
            guint state = 0;
            for (guint other = 1; other < feature->n_indicators; other++)
                state = outputs[other] > outputs[state] ? other : state;
            cw_coding_write(coding, i, state, feature->scored ? outputs[feature->n_indicators] : 0,
                            &random, cw_batch_numbers(drawing->step, drawing->batch, nth),
                            cw_batch_codes(drawing->step, drawing->batch, nth));
        }
    }
}

static gboolean grow(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    g_autoptr(CwCoding) coding = cw_coding_new(step, batch, job, error);
    if (!coding)
        return FALSE;
    if (coding->width == 0) {
        cw_warn(step->sample->warnings, CW_WARN_ROWS_ALIKE,
                .class = cw_step_class_name(step, batch->label));
        return cw_batch_copy(step, batch, job, error);
    }
    cw_job_set_activity(job, _("Training the generator…"));
    CwRandom random = cw_random_new(batch->random.state, "training");
    g_auto(CwAdversaries) adversaries = {0};
    if (!cw_adversaries_init(&adversaries, coding, (guint)cw_method_get(step->method, "width"),
                             &random, error))
        return FALSE;
    CwLearnt lesson = {step->number, batch->label,
                       .losses = g_array_new(FALSE, FALSE, sizeof(CwLoss))};
    g_array_append_val(step->sample->lessons, lesson);
    Drawing drawing = {step, batch, &adversaries};
    return train(&adversaries, (guint)cw_method_get(step->method, "rounds"), &random, lesson.losses,
                 job, error) &&
           cw_job_for(job, 1 - TRAINING_SHARE, batch->count, CW_BATCH_ROWS, draw_rows, &drawing,
                      error);
}

static const CwParam PARAM_ROUNDS = {
    "rounds",
    N_("Iterations"),
    N_("How many times the two networks learn from each other; more takes longer."),
    CW_PARAM_WHOLE,
    LOSS_POINTS,
    100000,
    3000};

static const CwParam PARAM_WIDTH = {
    "width",
    N_("Network width"),
    N_("The units in each hidden layer; wider networks learn finer shapes, more slowly."),
    CW_PARAM_WHOLE,
    8,
    256,
    64};

const CwSampler cw_sampler_gan = {
    {
        "gan",
        N_("GAN"),
        N_("Trains one neural network to forge minority rows that a second cannot tell from real ones."),
        N_("It takes seconds for every fold, and needs hundreds of minority rows to learn well."),
        {&PARAM_ROUNDS, &PARAM_WIDTH, &cw_param_ratio, &cw_param_counts},
    },
    .grow = grow,
};

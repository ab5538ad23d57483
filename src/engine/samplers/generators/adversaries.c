#include "engine/samplers/generators/adversaries.h"

/* Noise beyond one input per score, for the generator to choose states with. */
#define SPARE_NOISE 8
/* States are a Gumbel softmax (Jang, Gu and Poole 2017), so that gradients can pass through them.
 */
#define TEMPERATURE 0.3
/* The discriminator sees every row through this much uniform noise (Sønderby et al. 2017), or it
 * would learn the few real rows by heart, and tell soft indicators from hard ones. */
#define BLUR 0.4

gboolean cw_adversaries_init(CwAdversaries *self, const CwCoding *coding, guint n_hidden,
                             CwRandom *random, GError **error)
{
    *self =
        (CwAdversaries){coding, .forgeries = g_new(double, (gsize)CW_BATCH_ROWS * coding->width)};
    guint n_scores = 0;
    for (guint i = 0; i < coding->n_features; i++)
        n_scores += coding->features[i].scored;
    if (!cw_perceptron_init(&self->generator, n_scores + SPARE_NOISE, n_hidden, coding->width,
                            random, error) ||
        !cw_perceptron_init(&self->discriminator, coding->width, n_hidden, 1, random, error))
        return FALSE;
    cw_pass_init(&self->making, &self->generator);
    cw_pass_init(&self->judging, &self->discriminator);

    double *biases = self->generator.parameters + self->generator.layers[CW_LAYER_OUTPUT].biases;
    double *direct = self->generator.parameters + self->generator.layers[CW_LAYER_DIRECT].weights;
    for (guint i = 0; i < coding->n_features; i++) {
        const CwCodedFeature *feature = &coding->features[i];
        for (guint state = 0; state < feature->n_indicators; state++)
            biases[feature->offset + state] =
                log((double)cw_coded_rows_in(feature, state) / coding->n_rows);
        if (feature->scored) {
            direct[cw_coded_score_column(feature)] = 1;
            direct += coding->width;
        }
    }
    return TRUE;
}

void cw_adversaries_clear(CwAdversaries *self)
{
    cw_perceptron_clear(&self->generator);
    cw_perceptron_clear(&self->discriminator);
    cw_pass_clear(&self->making);
    cw_pass_clear(&self->judging);
    g_clear_pointer(&self->forgeries, g_free);
}

void cw_adversaries_generate(const CwAdversaries *self, CwPass *pass, CwRandom *random)
{
    const CwCoding *coding = self->coding;
    for (guint i = 0; i < CW_BATCH_ROWS * self->generator.layers[CW_LAYER_FIRST].n_inputs; i++)
        pass->inputs[i] = cw_random_normal(random);
    cw_perceptron_forward(&self->generator, pass);
    for (gsize row = 0; row < CW_BATCH_ROWS; row++) {
        for (guint i = 0; i < coding->n_features; i++) {
            double *logits = pass->outputs + row * coding->width + coding->features[i].offset;
            for (guint state = 0; state < coding->features[i].n_indicators; state++)
                logits[state] -= log(-log(cw_random_uniform(random) + G_MINDOUBLE));
        }
    }
}

static void soften(const double *logits, guint count, double *shares)
{
    double largest = -INFINITY, sum = 0;
    for (guint i = 0; i < count; i++)
        largest = MAX(largest, logits[i]);
    for (guint i = 0; i < count; i++) {
        shares[i] = exp((logits[i] - largest) / TEMPERATURE);
        sum += shares[i];
    }
    for (guint i = 0; i < count; i++)
        shares[i] /= sum;
}

static void soften_backward(const double *shares, const double *share_gradient, guint count,
                            double *logit_gradient)
{
    double mean = 0;
    for (guint i = 0; i < count; i++)
        mean += shares[i] * share_gradient[i];
    for (guint i = 0; i < count; i++)
        logit_gradient[i] = shares[i] * (share_gradient[i] - mean) / TEMPERATURE;
}

void cw_adversaries_forge(CwAdversaries *self, CwRandom *random)
{
    const CwCoding *coding = self->coding;
    cw_adversaries_generate(self, &self->making, random);
    for (gsize row = 0; row < CW_BATCH_ROWS; row++) {
        for (guint i = 0; i < coding->n_features; i++) {
            const CwCodedFeature *feature = &coding->features[i];
            gsize first = row * coding->width + feature->offset;
            gsize score = first + feature->n_indicators;
            soften(self->making.outputs + first, feature->n_indicators, self->forgeries + first);
            if (feature->scored)
                self->forgeries[score] = self->making.outputs[score];
        }
    }
}

static void blur(const double *cells, gsize count, CwRandom *random, double *blurred)
{
    for (gsize i = 0; i < count; i++)
        blurred[i] = cells[i] + BLUR * (2 * cw_random_uniform(random) - 1);
}

static void show_forgeries(CwAdversaries *self, CwRandom *random)
{
    blur(self->forgeries, (gsize)CW_BATCH_ROWS * self->coding->width, random, self->judging.inputs);
}

/* A score that means nothing is drawn at random, so that the generator need not learn it. */
static void show_real_rows(CwAdversaries *self, CwRandom *random)
{
    const CwCoding *coding = self->coding;
    for (gsize row = 0; row < CW_BATCH_ROWS; row++) {
        gsize pick = cw_random_below(random, coding->n_rows);
        double *cells = self->judging.inputs + row * coding->width;
        blur(coding->matrix + pick * coding->width, coding->width, random, cells);
        for (guint i = 0; i < coding->n_features; i++) {
            const CwCodedFeature *feature = &coding->features[i];
            if (feature->scored && cw_coded_is_fixed(feature, feature->states[pick]))
                cells[cw_coded_score_column(feature)] += cw_random_normal(random);
        }
    }
}

/* `weight` × the mean cross-entropy of calling the shown rows real, or forged; sets its gradient.
 */
static double judge(CwAdversaries *self, gboolean as_real, double weight)
{
    cw_perceptron_forward(&self->discriminator, &self->judging);
    double sign = as_real ? 1 : -1, loss = 0;
    for (guint row = 0; row < CW_BATCH_ROWS; row++) {
        double margin = sign * self->judging.outputs[row];
        loss += log1p(exp(-fabs(margin))) + fmax(-margin, 0);
        self->judging.output_gradient[row] = -sign * weight / (1 + exp(margin)) / CW_BATCH_ROWS;
    }
    return weight * loss / CW_BATCH_ROWS;
}

double cw_adversaries_train_discriminator(CwAdversaries *self, CwRandom *random)
{
    show_real_rows(self, random);
    double loss = judge(self, TRUE, 0.5);
    cw_perceptron_learn(&self->discriminator, &self->judging);
    show_forgeries(self, random);
    loss += judge(self, FALSE, 0.5);
    cw_perceptron_learn(&self->discriminator, &self->judging);
    return loss;
}

double cw_adversaries_train_generator(CwAdversaries *self, CwRandom *random)
{
    const CwCoding *coding = self->coding;
    show_forgeries(self, random);
    double loss = judge(self, TRUE, 1);
    cw_perceptron_relay(&self->discriminator, &self->judging);
    const double *blame = self->judging.input_gradient;
    double *gradient = self->making.output_gradient;
    for (gsize row = 0; row < CW_BATCH_ROWS; row++) {
        for (guint i = 0; i < coding->n_features; i++) {
            const CwCodedFeature *feature = &coding->features[i];
            gsize first = row * coding->width + feature->offset;
            gsize score = first + feature->n_indicators;
            soften_backward(self->forgeries + first, blame + first, feature->n_indicators,
                            gradient + first);
            if (feature->scored)
                gradient[score] = blame[score];
        }
    }
    cw_perceptron_learn(&self->generator, &self->making);
    return loss;
}

#include "engine/samplers/generators/perceptron.h"

#include "engine/base/blas.h"

#include <math.h>
#include <string.h>

#define LEAK 0.2
/* A short memory, since each player's target keeps moving (Radford et al. 2016). */
#define MOMENTUM_DECAY 0.5
#define MAGNITUDE_DECAY 0.99

gboolean cw_perceptron_init(CwPerceptron *self, guint n_inputs, guint n_hidden, guint n_outputs,
                            CwRandom *random, GError **error)
{
    *self = (CwPerceptron){
        {{n_inputs, n_hidden}, {n_hidden, n_hidden}, {n_hidden, n_outputs}, {n_inputs, n_outputs}}};
    for (guint i = 0; i < CW_N_LAYERS; i++) {
        CwDenseLayer *layer = &self->layers[i];
        layer->weights = self->n_parameters;
        layer->biases = layer->weights + (gsize)layer->n_inputs * layer->n_outputs;
        /* The direct path adds to the output layer, and shares its biases. */
        self->n_parameters = layer->biases + (i == CW_LAYER_DIRECT ? 0 : layer->n_outputs);
    }
    self->parameters = cw_try_new(double, 4 * self->n_parameters, error);
    if (!self->parameters)
        return FALSE;
    self->gradient = self->parameters + self->n_parameters;
    self->momentum = self->gradient + self->n_parameters;
    self->magnitude = self->momentum + self->n_parameters;
    for (const CwDenseLayer *layer = self->layers; layer <= &self->layers[CW_LAYER_SECOND]; layer++)
        for (gsize i = layer->weights; i < layer->biases; i++)
            self->parameters[i] = cw_random_normal(random) / sqrt(layer->n_inputs);
    return TRUE;
}

void cw_perceptron_clear(CwPerceptron *self)
{
    g_clear_pointer(&self->parameters, g_free);
}

void cw_pass_init(CwPass *self, const CwPerceptron *network)
{
    gsize inputs = (gsize)CW_BATCH_ROWS * network->layers[CW_LAYER_FIRST].n_inputs;
    gsize hidden = (gsize)CW_BATCH_ROWS * network->layers[CW_LAYER_FIRST].n_outputs;
    gsize outputs = (gsize)CW_BATCH_ROWS * network->layers[CW_LAYER_OUTPUT].n_outputs;
    self->inputs = g_new0(double, 2 * (inputs + 2 * hidden + outputs));
    self->first = self->inputs + inputs;
    self->second = self->first + hidden;
    self->outputs = self->second + hidden;
    self->input_gradient = self->outputs + outputs;
    self->first_gradient = self->input_gradient + inputs;
    self->second_gradient = self->first_gradient + hidden;
    self->output_gradient = self->second_gradient + hidden;
}

void cw_pass_clear(CwPass *self)
{
    g_clear_pointer(&self->inputs, g_free);
}

static void apply_layer(const CwPerceptron *self, guint which, const double *inputs,
                        double *outputs)
{
    const CwDenseLayer *layer = &self->layers[which];
    int n_inputs = (int)layer->n_inputs, n_outputs = (int)layer->n_outputs;
    for (gsize row = 0; which != CW_LAYER_DIRECT && row < CW_BATCH_ROWS; row++)
        memcpy(outputs + row * n_outputs, self->parameters + layer->biases,
               n_outputs * sizeof *outputs);
    CW_BLAS(cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, CW_BATCH_ROWS, n_outputs,
                        n_inputs, 1, inputs, n_inputs, self->parameters + layer->weights, n_outputs,
                        1, outputs, n_outputs));
}

/* Scales `values` by the rectifier's slope at `signs`, without a branch to mispredict. */
static void rectify(const CwPerceptron *self, const double *signs, double *values)
{
    static const double slopes[] = {LEAK, 1};
    gsize count = (gsize)CW_BATCH_ROWS * self->layers[CW_LAYER_FIRST].n_outputs;
    for (gsize i = 0; i < count; i++)
        values[i] *= slopes[signs[i] > 0];
}

void cw_perceptron_forward(const CwPerceptron *self, CwPass *pass)
{
    apply_layer(self, CW_LAYER_FIRST, pass->inputs, pass->first);
    rectify(self, pass->first, pass->first);
    apply_layer(self, CW_LAYER_SECOND, pass->first, pass->second);
    rectify(self, pass->second, pass->second);
    apply_layer(self, CW_LAYER_OUTPUT, pass->second, pass->outputs);
    apply_layer(self, CW_LAYER_DIRECT, pass->inputs, pass->outputs);
}

static void send_back(const CwPerceptron *self, guint which, const double *output_gradient,
                      double *input_gradient)
{
    const CwDenseLayer *layer = &self->layers[which];
    int n_inputs = (int)layer->n_inputs, n_outputs = (int)layer->n_outputs;
    CW_BLAS(cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, CW_BATCH_ROWS, n_inputs, n_outputs,
                        1, output_gradient, n_outputs, self->parameters + layer->weights, n_outputs,
                        which == CW_LAYER_DIRECT, input_gradient, n_inputs));
}

static void send_to_hidden(const CwPerceptron *self, CwPass *pass)
{
    send_back(self, CW_LAYER_OUTPUT, pass->output_gradient, pass->second_gradient);
    rectify(self, pass->second, pass->second_gradient);
    send_back(self, CW_LAYER_SECOND, pass->second_gradient, pass->first_gradient);
    rectify(self, pass->first, pass->first_gradient);
}

static void add_gradient(CwPerceptron *self, guint which, const double *inputs,
                         const double *output_gradient)
{
    const CwDenseLayer *layer = &self->layers[which];
    int n_inputs = (int)layer->n_inputs, n_outputs = (int)layer->n_outputs;
    CW_BLAS(cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, n_inputs, n_outputs, CW_BATCH_ROWS,
                        1, inputs, n_inputs, output_gradient, n_outputs, 1,
                        self->gradient + layer->weights, n_outputs));
    for (gsize row = 0; which != CW_LAYER_DIRECT && row < CW_BATCH_ROWS; row++)
        cblas_daxpy(n_outputs, 1, output_gradient + row * n_outputs, 1,
                    self->gradient + layer->biases, 1);
}

void cw_perceptron_learn(CwPerceptron *self, CwPass *pass)
{
    send_to_hidden(self, pass);
    add_gradient(self, CW_LAYER_FIRST, pass->inputs, pass->first_gradient);
    add_gradient(self, CW_LAYER_SECOND, pass->first, pass->second_gradient);
    add_gradient(self, CW_LAYER_OUTPUT, pass->second, pass->output_gradient);
    add_gradient(self, CW_LAYER_DIRECT, pass->inputs, pass->output_gradient);
}

void cw_perceptron_relay(const CwPerceptron *self, CwPass *pass)
{
    send_to_hidden(self, pass);
    send_back(self, CW_LAYER_FIRST, pass->first_gradient, pass->input_gradient);
    send_back(self, CW_LAYER_DIRECT, pass->output_gradient, pass->input_gradient);
}

void cw_perceptron_update(CwPerceptron *self, double rate)
{
    self->n_updates++;
    rate *= sqrt(1 - pow(MAGNITUDE_DECAY, self->n_updates)) /
            (1 - pow(MOMENTUM_DECAY, self->n_updates));
    for (gsize i = 0; i < self->n_parameters; i++) {
        double gradient = self->gradient[i];
        self->gradient[i] = 0;
        self->momentum[i] += (1 - MOMENTUM_DECAY) * (gradient - self->momentum[i]);
        self->magnitude[i] += (1 - MAGNITUDE_DECAY) * (gradient * gradient - self->magnitude[i]);
        self->parameters[i] -= rate * self->momentum[i] / (sqrt(self->magnitude[i]) + 1e-8);
    }
}

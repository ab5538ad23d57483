/* A small neural network: two hidden layers of leaky rectifiers, and a linear path from the inputs
 * straight to the outputs. Matrices hold one row of a batch after another. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/random.h"

#define CW_BATCH_ROWS 64

enum { CW_LAYER_FIRST, CW_LAYER_SECOND, CW_LAYER_OUTPUT, CW_LAYER_DIRECT, CW_N_LAYERS };

typedef struct {
    guint n_inputs, n_outputs;
    gsize weights, biases; /* offsets into the parameters; the weights are inputs × outputs */
} CwDenseLayer;

typedef struct {
    CwDenseLayer layers[CW_N_LAYERS];
    gsize n_parameters;
    double *parameters, *gradient;
    double *momentum, *magnitude; /* Adam's running means */
    guint n_updates;
} CwPerceptron;

/* The hidden layers start random, and the others at 0. */
gboolean cw_perceptron_init(CwPerceptron *self, guint n_inputs, guint n_hidden, guint n_outputs,
                            CwRandom *random, GError **error);
void cw_perceptron_clear(CwPerceptron *self);

/* The values and gradients of one batch on its way through a network. */
typedef struct {
    double *inputs, *first, *second, *outputs;
    double *input_gradient, *first_gradient, *second_gradient, *output_gradient;
} CwPass;

void cw_pass_init(CwPass *self, const CwPerceptron *network);
void cw_pass_clear(CwPass *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwPass, cw_pass_clear)

/* From the pass's inputs to its outputs. */
void cw_perceptron_forward(const CwPerceptron *self, CwPass *pass);
/* From the pass's output gradient, adds to the network's gradient. */
void cw_perceptron_learn(CwPerceptron *self, CwPass *pass);
/* From the pass's output gradient to its input gradient. */
void cw_perceptron_relay(const CwPerceptron *self, CwPass *pass);

/* One step of Adam (Kingma and Ba 2015), which also resets the gradient. */
void cw_perceptron_update(CwPerceptron *self, double rate);

/* The two players of a generative adversarial network (Goodfellow et al. 2014), and their losses.
 * The generator sees only noise, never a real row. */
#pragma once

#include "engine/samplers/generators/coding.h"
#include "engine/samplers/generators/perceptron.h"

typedef struct {
    const CwCoding *coding;
    CwPerceptron generator, discriminator;
    CwPass making, judging;
    double *forgeries; /* the generator's latest batch, in the coding's columns */
} CwAdversaries;

/* The coding must have a column. The generator starts out drawing each feature on its own. */
gboolean cw_adversaries_init(CwAdversaries *self, const CwCoding *coding, guint n_hidden,
                             CwRandom *random, GError **error);
void cw_adversaries_clear(CwAdversaries *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwAdversaries, cw_adversaries_clear)

/* Runs the generator on fresh noise. Of a feature's indicators, the largest output is its state. */
void cw_adversaries_generate(const CwAdversaries *self, CwPass *pass, CwRandom *random);

/* Makes the batch that the next two judge. */
void cw_adversaries_forge(CwAdversaries *self, CwRandom *random);
/* Each returns its player's loss, and adds that loss's gradient to the player's. */
double cw_adversaries_train_discriminator(CwAdversaries *self, CwRandom *random);
double cw_adversaries_train_generator(CwAdversaries *self, CwRandom *random);

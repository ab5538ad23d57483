/* Checks both of the GAN's gradients, parameter by parameter, against finite differences. */
#include "engine/samplers/generators/adversaries.h"
#include "samplers/sampling.h"

#define NUDGE 1e-7

typedef double (*Training)(CwAdversaries *adversaries, CwRandom *random);

/* The same noise every time, so that the loss depends on the parameters alone. */
static double loss_of(CwAdversaries *adversaries, Training training)
{
    CwRandom random = cw_random_new(0, "batch");
    cw_adversaries_forge(adversaries, &random);
    return training(adversaries, &random);
}

static void check_player(CwAdversaries *adversaries, CwPerceptron *player, Training training)
{
    loss_of(adversaries, training);
    g_autofree double *gradient =
        g_memdup2(player->gradient, player->n_parameters * sizeof(double));
    for (gsize i = 0; i < player->n_parameters; i++) {
        double value = player->parameters[i];
        player->parameters[i] = value + NUDGE;
        double above = loss_of(adversaries, training);
        player->parameters[i] = value - NUDGE;
        double below = loss_of(adversaries, training);
        player->parameters[i] = value;
        g_assert_cmpfloat(gradient[i], !=, 0);
        g_assert_cmpfloat_with_epsilon(gradient[i], (above - below) / (2 * NUDGE), 1e-7);
    }
}

static void test_gradients(void)
{
    CwTestShape shape = {200, 3, 2, 2, .n_whole = 1};
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&shape, 0);
    g_autoptr(CwSample) sample = cw_test_sample(frame, "tomek", 0);
    g_auto(CwStep) step = {0};
    g_assert_true(cw_step_init(&step, sample, 1, NULL));
    g_autoptr(CwCoding) coding = cw_coding_new(&step, &(CwBatch){1, &step.classes[1]}, NULL, NULL);

    CwRandom random = cw_random_new(0, "weights");
    g_auto(CwAdversaries) adversaries = {0};
    cw_adversaries_init(&adversaries, coding, 5, &random, NULL);
    /* Layers that start at 0 would hide the gradients behind them. */
    CwPerceptron *players[] = {&adversaries.generator, &adversaries.discriminator};
    for (guint player = 0; player < G_N_ELEMENTS(players); player++)
        for (gsize i = 0; i < players[player]->n_parameters; i++)
            players[player]->parameters[i] += 0.3 * cw_random_normal(&random);

    check_player(&adversaries, &adversaries.discriminator, cw_adversaries_train_discriminator);
    check_player(&adversaries, &adversaries.generator, cw_adversaries_train_generator);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/gan/gradients", test_gradients);
    return g_test_run();
}

#include "engine/projection/map/layout.h"

#define ROUNDS 250
#define PUSHES 5 /* for each pull */
/* At first there is one, so that islands which start on top of each other can draw apart. */
#define EARLY_ROUNDS 60
#define LONGEST_STEP 4.0F
#define NODES_PER_TASK 512
/* Rows nearer than this no longer pull hard, which keeps islands wide enough to see into. */
#define ELBOW_ROOM 2.0F
/* Draws loose islands in, which would otherwise shrink the rest of the picture. */
#define GRAVITY 0.002F

typedef struct {
    float x, y;
} Place;

typedef struct {
    const CwGraph *graph;
    const Place *before;
    Place *after;
    guint number;
    float pace;
    CwRandom random;
} Round;

static inline float held(float step)
{
    return CLAMP(step, -LONGEST_STEP, LONGEST_STEP);
}

/* Both follow the gradient of the likeness 1 ÷ (1 + distance² ÷ ELBOW_ROOM). */
static inline void pull(Place *own, Place other, float pace)
{
    float x = own->x - other.x, y = own->y - other.y;
    float force = -2 * pace / (ELBOW_ROOM + x * x + y * y);
    *own = (Place){own->x + force * x, own->y + force * y};
}

static inline Place push(Place own, Place other)
{
    float x = own.x - other.x, y = own.y - other.y, squared = x * x + y * y;
    float force = 2 * ELBOW_ROOM / ((0.01F + squared) * (ELBOW_ROOM + squared));
    return (Place){held(force * x), held(force * y)};
}

static Place move_node(const Round *round, gsize node)
{
    const CwGraph *graph = round->graph;
    CwRandom random = cw_random_branch(&round->random, node);
    Place own = round->before[node];
    float number = (float)round->number;
    for (gsize i = graph->starts[node]; i < graph->starts[node + 1]; i++) {
        const CwTie *edge = &graph->edges[i];
        /* An edge acts in a share of the rounds that equals its weight. */
        if ((int)(edge->weight * (number + 1)) == (int)(edge->weight * number))
            continue;
        pull(&own, round->before[edge->to], round->pace);
        Place from = own;
        for (guint pushes = 0; pushes < (round->number < EARLY_ROUNDS ? 1 : PUSHES); pushes++) {
            gsize other = (cw_random_bits(&random) >> 32) * graph->n_nodes >> 32;
            Place step = other == node ? (Place){0} : push(from, round->before[other]);
            own = (Place){own.x + round->pace * step.x, own.y + round->pace * step.y};
        }
    }
    float kept = 1 - GRAVITY * round->pace;
    return (Place){own.x * kept, own.y * kept};
}

static void move_nodes(gsize begin, gsize end, gpointer data)
{
    const Round *round = data;
    for (gsize node = begin; node < end; node++)
        round->after[node] = move_node(round, node);
}

gboolean cw_lay_out_graph(const CwGraph *graph, CwRandom random, double (*places)[2], CwJob *job,
                          GError **error)
{
    gsize count = graph->n_nodes;
    g_autofree Place *both = g_new0(Place, 2 * count);
    for (gsize node = 0; node < count; node++)
        both[node] = (Place){(float)places[node][0], (float)places[node][1]};
    for (guint number = 0; number < ROUNDS; number++) {
        Round round = {graph,  both + number % 2 * count,  both + (number + 1) % 2 * count,
                       number, 1 - (float)number / ROUNDS, cw_random_branch(&random, number)};
        if (!cw_job_for(job, 0.6 / ROUNDS, count, NODES_PER_TASK, move_nodes, &round, error))
            return FALSE;
    }
    for (gsize node = 0; node < count; node++) {
        places[node][0] = both[ROUNDS % 2 * count + node].x;
        places[node][1] = both[ROUNDS % 2 * count + node].y;
    }
    return TRUE;
}

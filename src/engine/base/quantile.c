#include "engine/base/quantile.h"

#include "engine/base/random.h"

#include <math.h>

/* Hoare's selection: afterwards nothing before `rank` is larger and nothing after it smaller. */
static void select_rank(double *values, gssize count, gssize rank)
{
    CwRandom pivots = {0};
    gssize low = 0, high = count - 1;
    while (low < high) {
        double pivot = values[low + cw_random_below(&pivots, high - low + 1)];
        gssize left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                double swapped = values[left];
                values[left++] = values[right];
                values[right--] = swapped;
            }
        }
        if (right < rank)
            low = left;
        if (rank < left)
            high = right;
    }
}

double cw_quantile(double *values, gsize count, double share)
{
    if (count == 0)
        return NAN;
    double position = share * (double)(count - 1);
    gsize rank = (gsize)position;
    select_rank(values, (gssize)count, (gssize)rank);
    if (position == (double)rank)
        return values[rank];
    double next = INFINITY;
    for (gsize i = rank + 1; i < count; i++)
        next = MIN(next, values[i]);
    return values[rank] + (position - (double)rank) * (next - values[rank]);
}

int cw_compare_numbers(gconstpointer first, gconstpointer second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

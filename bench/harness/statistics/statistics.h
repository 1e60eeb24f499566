/* Means, their ratios and their intervals. */
#ifndef LIFT_STATISTICS_H
#define LIFT_STATISTICS_H

#include "bench/result/run_result.h"

enum { MIN_SAMPLES = 5 }; /* for a 95% interval */

/* A positive figure as its logarithm, with the variance of that and Student's degrees of freedom.
 * The variance is NAN where the samples are too few. All zeros is exactly 1. */
typedef struct factor {
    double log, variance, freedom;
} factor;

/* The mean of `samples`, raised to `power`. Terms with one `source` were sampled together: what
 * makes sample i slow in all of them cancels in a ratio. They are equally long. */
typedef struct mean_term {
    number_list samples;
    double power;
    uint64_t source;
    bool has_layouts; /* sample i has layout i % CODE_LAYOUT_COUNT */
} mean_term;

typedef LIST_OF(mean_term) term_list;

double compute_mean(number_list samples);
double compute_median(const double *values, size_t count); /* NAN for no values */

factor multiply_means(term_list terms);

/* `f` raised to `power`. */
factor raise_factor(factor f, double power);

/* The true value is below `low` with `tail_probability`, and likewise above `high`. */
estimate compute_bounds(factor f, double tail_probability);

/* With its 95% interval. */
estimate compute_estimate(factor f);

/* The t that Student's distribution exceeds with `tail_probability`. */
double compute_t_quantile(double tail_probability, double freedom);

/* The least-squares slope of y over x. NAN unless x varies. */
double fit_slope(number_list x, number_list y);

#endif

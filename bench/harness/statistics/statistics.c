#include "bench/harness/statistics/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FREEDOM = 400 }; /* beyond it, Student's quantiles barely change */
static const double INTERVAL_TAIL = 0.025;
static const double MIN_VARIANCE = 1e-12; /* so that rounding is never significant */

/* The layouts put the code at each of the four 16-byte offsets in a cache line equally often, so
 * differences between those offsets are no sampling error. Those between the layouts at one offset
 * are. */
enum { LAYOUT_STRATA = 4 };

double compute_mean(number_list samples)
{
    double sum = 0;
    for (size_t i = 0; i < samples.count; i++)
        sum += samples.items[i];
    return sum / (double)samples.count;
}

static size_t count_strata(const mean_term *term)
{
    return term->has_layouts && term->samples.count % CODE_LAYOUT_COUNT == 0 ? LAYOUT_STRATA : 1;
}

/* The variance that the terms of the first one's source add to the product's logarithm. To first
 * order, a sample moves the logarithm of a mean by its fraction of that mean. */
static double compute_source_variance(const mean_term *first, const mean_term *end)
{
    const size_t count = first->samples.count, strata = count_strata(first);
    double *deviations = allocate(count, sizeof *deviations), sum = 0,
           stratum_means[LAYOUT_STRATA] = {};
    for (const mean_term *term = first; term < end; term++) {
        const double mean = compute_mean(term->samples);
        for (size_t i = 0; i < count && term->source == first->source; i++)
            deviations[i] += term->power * (term->samples.items[i] / mean - 1);
    }
    for (size_t i = 0; i < count; i++)
        stratum_means[i % strata] += deviations[i] * (double)strata / (double)count;
    for (size_t i = 0; i < count; i++)
        sum += pow(deviations[i] - stratum_means[i % strata], 2);
    free(deviations);
    return count < MIN_SAMPLES ? NAN : sum / (double)(count - strata) / (double)count;
}

/* Sources are independent. The degrees of freedom are Welch and Satterthwaite's. */
factor multiply_means(term_list terms)
{
    factor product = {};
    double welch_denominator = 0;
    FOR_EACH (term, terms) {
        product.log += term->power * log(compute_mean(term->samples));
        const mean_term *first = terms.items;
        while (first->source != term->source)
            first++;
        const double variance =
            first == term ? compute_source_variance(first, terms.items + terms.count) : 0;
        product.variance += variance;
        welch_denominator +=
            variance * variance / fmax((double)term->samples.count - (double)count_strata(term), 1);
    }
    product.freedom = welch_denominator > 0
                          ? product.variance * product.variance / welch_denominator
                          : MAX_FREEDOM;
    return product;
}

factor raise_factor(factor f, double power)
{
    return (factor){power * f.log, power * power * f.variance, f.freedom};
}

/* The probability within t = sqrt(freedom) tan(angle) of 0: Abramowitz and Stegun, 26.7.3
 * and 26.7.4. */
static double compute_t_probability(double angle, int freedom)
{
    const bool is_odd = freedom % 2 != 0;
    const double cosine = cos(angle);
    double sum = 0, term = is_odd ? cosine : 1;
    for (int power = is_odd; power <= freedom - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double compute_t_quantile(double tail_probability, double freedom)
{
    const int rounded_freedom = (int)lround(fmin(fmax(freedom, 1), MAX_FREEDOM));
    double low = 0, high = M_PI_2;
    while (high - low > 1e-7) {
        const double middle = (low + high) / 2;
        *(compute_t_probability(middle, rounded_freedom) < 1 - 2 * tail_probability ? &low
                                                                                    : &high) =
            middle;
    }
    return sqrt(rounded_freedom) * tan(high);
}

estimate compute_bounds(factor f, double tail_probability)
{
    const double margin =
        compute_t_quantile(tail_probability, f.freedom) * sqrt(f.variance + MIN_VARIANCE);
    return (estimate){exp(f.log), exp(f.log - margin), exp(f.log + margin)};
}

estimate compute_estimate(factor f)
{
    return compute_bounds(f, INTERVAL_TAIL);
}

static int compare_doubles(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double compute_median(const double *values, size_t count)
{
    if (count == 0)
        return NAN;
    double *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    const double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    free(sorted);
    return median;
}

double fit_slope(number_list x, number_list y)
{
    const double mean = compute_mean(x);
    double variance = 0, covariance = 0;
    for (size_t i = 0; i < x.count; i++) {
        variance += (x.items[i] - mean) * (x.items[i] - mean);
        covariance += (x.items[i] - mean) * y.items[i];
    }
    return variance > 1e-12 ? covariance / variance : NAN;
}

#include "bench/result/field.h"

#include "support/printable.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *format_rounded(double value, const char *suffix)
{
    return format_string("%.*f%s", (fabs(value) < 99.95) + (fabs(value) < 9.995), value, suffix);
}

const char *format_number(double value, unit shown_as)
{
    if (!isfinite(value))
        return shown_as == UNIT_FACTOR || shown_as == UNIT_PERCENT ? "-" : "";
    switch (shown_as) {
    case UNIT_ROUNDED:
        return format_rounded(value, "");
    case UNIT_FACTOR:
        return format_rounded(value, "x");
    case UNIT_MILLIONS:
        return format_rounded(value / 1e6, "M");
    case UNIT_PERCENT:
        return format_string("%+.0f%%", 100 * value);
    case UNIT_NANOSECONDS:
    case UNIT_SECONDS:
        return format_seconds(shown_as == UNIT_SECONDS ? value : 1e-9 * value);
    case UNIT_BYTES:
        return format_bytes(value);
    default:
        return format_string("%.6g", value);
    }
}

const char *format_interval(estimate interval, unit shown_as)
{
    if (isnan(interval.low))
        return "-";
    return format_string("%s to %s", format_number(interval.low, shown_as),
                         format_number(interval.high, shown_as));
}

static const char *format_integer(const field *member, uint64_t value, unit shown_as)
{
    if (shown_as > UNIT_PLAIN)
        return shown_as == UNIT_COUNT ? format_count(value)
                                      : format_number((double)value, shown_as);
    if (member->type == FIELD_LIMIT && value == NO_CASE_LIMIT)
        return "unlimited";
    if (member->is_optional && value == 0)
        return "";
    return format_string(member->type == FIELD_HEX ? "%016" PRIx64 : "%" PRIu64, value);
}

const char *format_field(const field *member, const void *object, unit shown_as)
{
    const void *value = (const char *)object + member->offset;
    const char *const *text = value;
    const double *real = value;
    switch (member->type) {
    case FIELD_LINES:
        return *text ? escape_lines(*text, strlen(*text)) : "";
    case FIELD_TEXTS:
        return join_strings(*(const string_list *)value, "\n");
    case FIELD_COUNT:
    case FIELD_LIMIT:
    case FIELD_DECIMAL:
    case FIELD_HEX:
        return format_integer(member, *(const uint64_t *)value, shown_as);
    case FIELD_REAL:
        return format_number(member->is_optional && *real == 0 ? NAN : *real, shown_as);
    case FIELD_INTERVAL:
        return format_interval(*(const estimate *)value, shown_as);
    case FIELD_SAMPLES:
        return format_string("%zu", ((const number_list *)value)->count);
    case FIELD_VERDICT:
        return verdict_codes[*(const verdict *)value];
    case FIELD_CHANGE:
        return change_names[*(const change_kind *)value];
    default:
        return *text ? escape_text(*text) : "";
    }
}

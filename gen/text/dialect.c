#include "gen/text/dialect.h"

const dialect_rules dialects[DIALECT_COUNT + 1] = {
    {"hdu", .has_many_cases = true, .megabytes = 32, .favours_runtimes = true},
    {"luogu", .megabytes = 125},
    {"unknown"},
};

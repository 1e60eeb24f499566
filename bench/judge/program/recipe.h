/* The ways to build a source that the compiler refuses as it stands, and which judges have them. */
#ifndef LIFT_RECIPE_H
#define LIFT_RECIPE_H

#include "gen/text/dialect.h"
#include "support/text.h"

/* A standard, or help for one habit. A table of them ends with a NULL name. Each sign is a regular
 * expression that has to match for the row to be of use; NULL always does. */
typedef struct build_option {
    const char *name, *flags;
    const char *message_sign, *source_sign;
    const char *fix;            /* one line */
    bool needed[DIALECT_COUNT]; /* the fix, before that judge takes the program */
    bool is_stand_in;           /* for the standard before it, which this compiler lacks */
    bool may_replace_helps;     /* an earlier standard can mistake its features for habits */
} build_option;

/* The first standard is the default. */
extern const build_option c_standards[], cxx_standards[], pascal_standards[], rust_standards[];
extern const build_option c_helps[];

/* One standard, and any number of helps. */
typedef LIST_OF(const build_option *) build_recipe;

bool option_may_help(const build_option *option, const char *source, const char *messages);

/* Adds those of `helps` that are new and may help. Returns whether there were any. */
bool recipe_add_helps(build_recipe *r, const build_option *helps, const char *source,
                      const char *messages);

const char *recipe_name(build_recipe r); /* C++14, with help for scanf_s, void main */
const char *recipe_flags(build_recipe r);

/* The fixes that the judge needs, on one line. "" if there are none. */
const char *recipe_fixes(build_recipe r, dialect judge);

#endif

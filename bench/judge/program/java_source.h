/* The names that Java insists on, read from a source whose file may be called anything. */
#ifndef LIFT_JAVA_SOURCE_H
#define LIFT_JAVA_SOURCE_H

#include "support/text.h"

typedef struct java_names {
    const char *file;       /* the public class, without .java */
    const char *main_class; /* with its package */
    const char *package;    /* with a closing dot, or "" */
    string_list imports;
    bool has_main;
} java_names;

java_names java_source_names(const char *source);

/* The files without a main method that this Java file needs, directly or not, from its own package
 * and those that it imports. None if it is no Java file with a main method. */
string_list java_source_parts(const char *path);

/* A path in the one spelling that parts have. */
const char *java_source_place(const char *path);

#endif

/* Asks a compiler or runtime where it is installed. Its own path does not say, since it may be a
 * wrapper script, a version manager's proxy or ccache. */
#ifndef LIFT_INSTALLATION_H
#define LIFT_INSTALLATION_H

#include "support/text.h"

/* Appends the canonical path of each file and directory that the first tool in `pattern` reports,
 * and of each executable that its wrapper scripts name. Each tool is queried once per process, and
 * a query that it rejects is ignored. Fails as expand_language_command and run_tool do. */
[[nodiscard]] bool command_get_installed_paths(const char *pattern, string_list *paths, error *err);

#endif

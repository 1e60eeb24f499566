/* Confines a command and all that it starts. Landlock decides which files it can open. A seccomp
 * filter hands the system calls that Landlock does not cover to the parent, which answers them. */
#ifndef LIFT_SANDBOX_H
#define LIFT_SANDBOX_H

#include "bench/toolchain/run_tool.h"

/* It serves one start of one command, and belongs to the thread that made that. */
typedef struct sandbox {
    bool confines;                  /* if not, the command only gets a clean environment */
    bool watches;                   /* the parent sees every file that is opened, which is slow */
    string_list readable, writable; /* a folder stands for all that is below it */

    /* What it has been seen to do. Names in the first writable folder are relative to that. */
    string_list refused;          /* a sentence for the user on each act that was stopped */
    string_list missing, written; /* the files that it looked for in vain, and made */

    int listener; /* readable when a call waits for its answer; 0 if there is none */
    int rules, channel[2];
    const struct sock_fprog *filter;
    pid_t root;
} sandbox;

/* Fails, naming --no-sandbox, if this kernel cannot confine a program. */
bool sandbox_available(error *err);

/* Lets it read the absolute paths in the words, such as a script or -I/some/folder. */
void sandbox_allow_words(sandbox *box, string_list words);

/* Lets it run the interpreter or compiler that the words start, with the rest of its installation.
 */
void sandbox_allow_tool(sandbox *box, string_list words);

/* Allows what the first tool in the command `pattern` reports as its installation. Fails as
 * expand_language_command does. */
bool sandbox_allow_toolchain(sandbox *box, const char *pattern, error *err);

/* Allows the directories in `config_path`, a file in the format of ld.so.conf, and in its includes.
 */
void sandbox_allow_loader_config(sandbox *box, const char *config_path);

/* Lets it run an executable or script, with its interpreter or the shared libraries beside it. */
void sandbox_allow_executable(sandbox *box, const char *path);

/* Lets it read the files in `folder`, but no links, that match a pattern, as in "*.h *.hpp". */
void sandbox_allow_files(sandbox *box, const char *folder, const char *patterns);

/* As process_start. The caller goes on to sandbox_wait and sandbox_close. */
pid_t sandbox_start(sandbox *box, command to_run, error *err);

/* Waits for `descriptor` to be readable, and answers the command's calls meanwhile. */
bool sandbox_wait(sandbox *box, int descriptor, int milliseconds);

void sandbox_close(sandbox *box);

/* As run_tool. The sandbox gets the tool, what the words name and a temporary folder too. */
bool sandbox_run_tool(sandbox *box, string_list words, tool_result *result, error *err);

/* Adds the system and the toolchains that the environment names. */
void sandbox_allow_system(sandbox *box);

/* The few inherited variables that toolchains need, and a HOME and TMPDIR of its own. */
string_list sandbox_environment(const sandbox *box);

#endif

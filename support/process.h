/* Child processes. Each leads its own process group, and dies with the thread that created it. */
#ifndef LIFT_PROCESS_H
#define LIFT_PROCESS_H

#include "support/text.h"

#include <sys/resource.h>
#include <sys/types.h>

/* Kills the child's group and its descendants, and returns the child's wait status. */
int process_kill(pid_t child);

/* Visits children after their own children, which a kill would otherwise move to another parent. */
void visit_descendants(pid_t parent, void (*visit)(pid_t process, void *context), void *context);

/* Signals every descendant of `parent`, even one that has left its group. */
void process_signal_descendants(pid_t parent, int signal);

/* Each returns 0 if `process` does not exist. */
pid_t get_parent_pid(pid_t process);
size_t get_resident_bytes(pid_t process);

/* "was killed by signal 11 (Segmentation fault)" or "exited with code 3" */
const char *describe_wait_status(int status);

/* The absolute path of a program, searched for as a shell would. NULL if there is none. */
const char *find_executable(const char *name);

/* A path that runs this program again, even under Valgrind or after its file was replaced. */
const char *get_own_executable(void);

/* Whether this process has ever had a second thread or a child. */
bool has_started_tasks(void);

/* Runs `compute` in a forked child, which a signal kills. It can write only shared memory. */
[[nodiscard]] bool run_interruptibly(void (*compute)(void *context), void *context, error *err);

enum { MAX_DESCRIPTORS = 8 };

typedef struct command {
    string_list argv;                 /* the first is an absolute path */
    string_list environment;          /* NAME=VALUE, overriding the inherited values */
    const char *directory;            /* NULL: the working directory */
    size_t stack_bytes;               /* 0: as inherited */
    int descriptors[MAX_DESCRIPTORS]; /* become 0, 1, 2 and so on */
    int descriptor_count;
    char **inherited; /* NAME=VALUE, up to a NULL. NULL: this process's */
    /* If set, the child calls it first, and then keeps no other descriptors. It may make system
     * calls only. */
    bool (*confine)(const void *context);
    const void *context;
    bool uses_aslr;                     /* if false, addresses are the same in every run */
    void (*exec_fallback)(char **argv); /* if set, the child calls it when exec fails */
} command;

/* Starts the command with no shell. Returns the child, or -1. */
[[nodiscard]] pid_t process_start(const command *spec, error *err);

typedef struct ulimit_spec {
    int resource;
    char option; /* of the shell's ulimit */
    const char *(*format)(double amount);
} ulimit_spec;

enum { ULIMIT_COUNT = 5 };
extern const ulimit_spec ulimits[ULIMIT_COUNT];

/* Raises those soft limits to the hard ones, but the stack's to `stack_bytes`, unless that is 0. */
void process_raise_limits(size_t stack_bytes);

/* The hard limits that are set, to end a message with: "; 'ulimit -v' is 200 MB". */
const char *describe_ulimits(void);

#endif

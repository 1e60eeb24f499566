/* Correct answers, and a thread that aborts once the caller sleeps, which is between calls. */
#include <lift.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *abort_when_idle(void *unused)
{
    (void)unused;
    for (char state = 'R'; state != 'S';) {
        FILE *status = fopen("/proc/self/stat", "r");
        if (!status || fscanf(status, "%*[^)]) %c", &state) != 1)
            break;
        fclose(status);
    }
    abort();
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    static int has_started;
    pthread_t thread;
    lift_solver_find("textbook")->solve(cases, count, answers, scratch);
    if (!has_started)
        has_started = pthread_create(&thread, NULL, abort_when_idle, NULL) == 0;
}

static size_t get_scratch_bytes(uint32_t floors)
{
    return lift_solver_find("textbook")->scratch_bytes(floors);
}

const lift_solver lift_plugin = {LIFT_ABI, "stray", "", 0, get_scratch_bytes, solve};

#include "support/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool caught;

static void record_interrupt(int /* signal_number */)
{
    caught = true;
}

void catch_interrupts(void)
{
    const struct sigaction action = {.sa_handler = record_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &action, NULL);
}

bool is_interrupted(void)
{
    return caught;
}

sigset_t block_interrupts(void)
{
    sigset_t blocked, previous;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    sigaddset(&blocked, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    return previous;
}

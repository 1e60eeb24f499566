/* Ctrl-C as a flag that long loops poll, so that they can clean up as they return. */
#ifndef LIFT_INTERRUPT_H
#define LIFT_INTERRUPT_H

#include <signal.h>

/* Catches SIGINT, SIGTERM and SIGHUP. A system call that is waiting fails with EINTR. */
void catch_interrupts(void);

bool is_interrupted(void);

/* Blocks those signals in this thread, and returns the mask to restore. */
sigset_t block_interrupts(void);

#endif

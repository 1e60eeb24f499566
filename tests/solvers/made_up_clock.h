#ifndef LIFT_MADE_UP_CLOCK_H
#define LIFT_MADE_UP_CLOCK_H

/* Moves the clock of made_up_clock.c. It is NULL where that is not loaded. */
void spend(long nanoseconds) __attribute__((weak));

/* Moves only its wall clock, as when the thread is off the core. */
void spend_off_cpu(long nanoseconds) __attribute__((weak));

#endif

/* The instruction set that the vector code for generating and reading cases uses. */
#ifndef LIFT_INSTRUCTION_SET_H
#define LIFT_INSTRUCTION_SET_H

/* The highest level that `bench` offers. Tests replace this file to simulate another CPU. */
unsigned get_best_isa_level(void);

/* Chooses a level from isa.h in place of the CPU's best. Call it before any thread starts. */
void kernels_use_isa(unsigned level);
unsigned kernels_isa(void);

#endif

/* Reads a shared object that the linker has just written, so its offsets are valid. */
#ifndef LIFT_ELF_FILE_H
#define LIFT_ELF_FILE_H

#include <stdint.h>

typedef struct elf_summary {
    const char *dynamic_names; /* of symbols and libraries, one on each line */
    uint64_t code_hash;        /* of all that is loaded, so without debug information */
} elf_summary;

/* A file that cannot be read has no names. */
elf_summary read_elf_summary(const char *library);

#endif

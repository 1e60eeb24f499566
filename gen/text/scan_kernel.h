/* The vector kernel that turns clean text into numbers and lines. */
#ifndef LIFT_SCAN_KERNEL_H
#define LIFT_SCAN_KERNEL_H

#include <stddef.h>
#include <stdint.h>

/* A line that holds numbers. */
typedef struct text_line {
    size_t end;      /* how many numbers there are up to its end */
    uint64_t number; /* from 1 */
} text_line;

/* How the numbers on the current line are set apart. A mark is a comma or a semicolon. In
 * "3 1,200 5" the comma may group digits or part two numbers; "3,1,200,5" leaves no doubt. */
typedef struct line_gaps {
    bool in_blank_gap;     /* only blanks have followed the last number */
    bool has_blank_gap;    /* two numbers have no mark between them */
    bool may_group_digits; /* a digit and a comma come just before a number of three digits */
} line_gaps;

/* The numbers and finished lines read so far. */
typedef struct scanned {
    uint32_t *numbers;
    size_t count;
    uint32_t max_number; /* an upper bound, which spares most cases their `clamp` */
    text_line *lines;    /* lines[-1] is valid, and stands for all that came before */
    size_t line_count;
    uint64_t line_number; /* of the line being read */
    bool has_marks; /* until the caller sets it, the kernel neither takes marks nor keeps `gaps` */
    line_gaps gaps;
} scanned;

enum { SCAN_BLOCK = 64, SCAN_MARGIN = 16, GROUPED_DIGITS = 3 };

typedef struct scan_kernel {
    /* Appends to `out` while the text is only blanks, marks, line ends and numbers of up to 8
     * digits, and no line has both a blank gap and digits that may be grouped. The byte before
     * `text` is a blank, a mark or a line end. SCAN_MARGIN bytes before it and SCAN_BLOCK +
     * SCAN_MARGIN after `end` can be read. `out` has room for a number and a line in every two
     * bytes, and SCAN_BLOCK more. Returns where it stopped, which is not inside a number either. */
    const char *(*scan)(const char *text, const char *end, scanned *out);

    /* Lowers each of `values` to `max`. */
    void (*clamp)(uint32_t *values, uint32_t count, uint32_t max);
} scan_kernel;

const scan_kernel *scan_kernel_in_use(void);

#endif

/* The input validator: exits 42 if standard input is valid to the byte, and 43 if it is not.
 * `--max-n N` lowers the limit on N, for a subtask. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef MOST_FLOORS
#define MOST_FLOORS 200
#define MOST_FLOORS_IN_ALL 100000
#define HAS_MANY_CASES 1
#endif

enum { VALID = 42, INVALID = 43 };

static long line = 1;

static void require(int holds, const char *name, const char *fault)
{
    if (holds)
        return;
    fprintf(stderr, "line %ld: %s %s\n", line, name, fault);
    exit(INVALID);
}

/* Leaves the character after the number in `next`. */
static long read_number(const char *name, long least, long most, int *next)
{
    long value = 0;
    int digits = 0;
    for (; (*next = getchar()) >= '0' && *next <= '9'; digits++) {
        require(digits == 0 || value > 0, name, "has a leading zero");
        value = 10 * value + (*next - '0');
        require(value <= most, name, "is too large");
    }
    require(digits > 0, name, "is missing");
    require(value >= least, name, "is too small");
    return value;
}

static void require_after(const char *name, int next, int wanted)
{
    require(next == wanted, name, wanted == ' ' ? "needs a blank after it" : "must end its line");
    line += next == '\n';
}

static void read_field(const char *name, long least, long most, int after)
{
    int next;
    read_number(name, least, most, &next);
    require_after(name, next, after);
}

/* Returns N, which is 0 for the closing line. */
static long read_case(long least_floors, long most_floors)
{
    int next;
    const long floors = read_number("N", least_floors, most_floors, &next);
    require_after("N", next, floors > 0 ? ' ' : '\n');
    if (floors == 0)
        return 0;
    read_field("A", 1, floors, ' ');
    read_field("B", 1, floors, '\n');
    for (long floor = 1; floor <= floors; floor++)
        read_field("a jump", 0, floors, floor < floors ? ' ' : '\n');
    return floors;
}

int main(int count, char **words)
{
    long most_floors = MOST_FLOORS;
    for (int i = 1; i + 1 < count; i++)
        if (strcmp(words[i], "--max-n") == 0)
            most_floors = strtol(words[i + 1], NULL, 10);

    long total = read_case(1, most_floors);
    for (long floors; HAS_MANY_CASES && (floors = read_case(0, most_floors)) > 0;) {
        total += floors;
        require(total <= MOST_FLOORS_IN_ALL, "the sum of N", "is too large");
    }
    require(getchar() == EOF, "the input", "goes on after its end");
    return VALID;
}

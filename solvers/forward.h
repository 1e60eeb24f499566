/* The queue BFS of queue.h for a case by itself, with a step for each width of frontier.
 *
 * Every step stops at the end of a level, so they can follow each other freely. The choice rests
 * only on what the search has seen, so a case always runs the same code. */
#ifndef LIFT_FORWARD_H
#define LIFT_FORWARD_H

#include "queue.h"

enum { FORWARD_LOOK_PERIOD = 1 << 14 }; /* floors; a look may run at a quarter of the speed */

typedef struct forward_search {
    queue_search bfs;
    size_t expanded;  /* floors so far */
    size_t next_look; /* about when to look again whether it is regular; 0 before the first time */
    bool is_regular;  /* which moves are new follows a pattern, so the processor predicts it */
    bool is_thin;     /* its last levels had few floors */
} forward_search;

static inline forward_search forward_from(queue_search bfs)
{
    return (forward_search){bfs, .is_thin = true};
}

/* Runs one level, or many narrow ones. Returns the answer, or UNDECIDED. */
int32_t lift_forward_burst(forward_search *search);

static inline int32_t forward_finish(forward_search search)
{
    int32_t answer;
    while ((answer = lift_forward_burst(&search)) == UNDECIDED)
        continue;
    return answer;
}

#endif

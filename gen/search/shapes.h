/* The buildings of a call_spec. */
#ifndef LIFT_SHAPES_H
#define LIFT_SHAPES_H

#include "gen/families/family.h"
#include "gen/search/mutate.h"

enum {
    SHAPE_ANY,     /* each building draws its own shape, endpoints and twist */
    SHAPE_RANGE,   /* jumps from `low` to `high` */
    SHAPE_PATTERN, /* `low` jumps of up to `high`, repeated */
    SHAPE_ZIGZAG,  /* every floor is on the route */
    SHAPE_TREE,    /* half of the floors are in the last frontier, each with one route */
    SHAPE_STAR,    /* every floor leads to one, which is the widest frontier of a backward search */
    SHAPE_FAMILY,  /* the first of the families */
    SHAPE_KEPT = SHAPE_FAMILY + DEFAULT_FAMILIES, /* the search edits it floor by floor */
    /* Levels of about `low` floors, with jumps of up to `high`. Each floor has one shortest route,
     * so a lost frontier entry changes the answers of all its descendants. */
    SHAPE_RANDOM_TREE,
    /* Jumps are multiples of `low`, so a search visits few floors, far apart, as in a small
     * building with large numbers. */
    SHAPE_LATTICE,
    SHAPES
};

/* Where A or B lies. */
enum { END_OWN, END_ANYWHERE, END_GROUND, END_ROOF, END_HIGH, END_FARTHEST, END_UNREACHED, ENDS };

/* An edit of some floors of the finished shape. */
enum {
    TWIST_NONE,
    TWIST_LONG_JUMPS,
    TWIST_DEAD_ENDS,
    TWIST_WAYS_IN, /* they lead to B, or to one another and then to B */
    TWIST_ONLY_WAYS_IN,
    TWIST_EDITS,  /* of mutate.h */
    TWIST_HUB,    /* they lead to one floor in the middle of the route */
    TWIST_STRIDE, /* all jumps become multiples of one number, except some near the roof */
    TWIST_SHORT_JUMPS,
    TWIST_ROOF_ENTRY, /* the only route to B has one long jump, from near the roof */
    TWISTS
};

/* The jump of the floors that have no move. It changes no answer. */
enum { DEAD_END_OWN, DEAD_END_ZERO, DEAD_END_MAX, DEAD_END_JUST_OUTSIDE, DEAD_ENDS };

enum { MIRRORED_NONE, MIRRORED_ALL, MIRRORED_SOME };

/* Buildings of one kind. Each gives one case, and then its queries, goals and variants. */
typedef struct call_part {
    uint32_t count, floors;
    uint32_t min_floors;    /* sizes vary from here up to `floors`; with 0 they are all equal */
    uint32_t query_count;   /* random A and B; if sizes vary, some use only the lower floors */
    uint32_t goal_count;    /* the same A, and a B that is often the first or last of its level */
    uint32_t variant_count; /* copies with two jumps changed, but the same sum of jumps */
    uint32_t shape, low, high;
    uint32_t start, goal;
    uint32_t twist, twisted; /* floors */
    uint32_t mirrored;
    uint32_t seed;
    uint32_t dead_end;
} call_part;

/* A building of part.floors floors, with its jumps in `k`. */
lift_case make_building(call_part part, const flat_case *kept, uint32_t *k, random_stream *random);

/* Gives the part a random shape, endpoints and twist that suit its floors, as SHAPE_ANY does. */
void draw_building(call_part *part, random_stream *random);

/* From 1 to `max`. Each bit width is equally likely. */
uint32_t draw_scale(random_stream *random, uint32_t max);

#endif

#include "gen/search/shapes.h"

#include "support/allocate.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_EDITED_FLOORS = 4096,
    MAX_EDITS = 8,
    JUMP_ATTEMPTS = 6,
    MAX_ENTRY_DEPTH = 4,
    MAX_ROOF_OFFSET = 16
};

uint32_t draw_scale(random_stream *random, uint32_t max)
{
    const uint32_t power = 1U << random_below(random, 32 - (uint32_t)__builtin_clz(max));
    return random_between(random, power, smaller(2 * power - 1, max));
}

/* A choice that is listed more often is drawn more often. */
void draw_building(call_part *part, random_stream *random)
{
    static const uint8_t shapes[] = {SHAPE_RANGE,  SHAPE_RANGE, SHAPE_RANGE, SHAPE_PATTERN,
                                     SHAPE_ZIGZAG, SHAPE_TREE,  SHAPE_STAR};
    static const uint8_t starts[] = {END_OWN,      END_OWN,    END_OWN,  END_OWN,
                                     END_ANYWHERE, END_GROUND, END_ROOF, END_HIGH};
    static const uint8_t goals[] = {END_OWN,      END_OWN,    END_FARTHEST, END_FARTHEST,
                                    END_ANYWHERE, END_GROUND, END_ROOF,     END_HIGH};
    part->shape = random_one_in(random, 2) ? shapes[random_below(random, COUNT_OF(shapes))]
                                           : SHAPE_FAMILY + random_below(random, DEFAULT_FAMILIES);
    part->high = draw_scale(random, part->floors);
    part->low = random_one_in(random, 2) ? random_below(random, 3) : draw_scale(random, part->high);
    part->start = starts[random_below(random, COUNT_OF(starts))];
    part->goal = goals[random_below(random, COUNT_OF(goals))];
    part->twist = random_one_in(random, 2) ? TWIST_NONE : random_below(random, TWIST_HUB);
    part->twisted =
        draw_scale(random, random_one_in(random, 2) ? smaller(part->floors, 128) : part->floors);
    part->mirrored = random_one_in(random, 2) ? 0 : random_between(random, 1, MIRRORED_SOME);
}

/* Each jump is half as long as the one before. The tree ends at the roof. */
static void make_tree(mutable_case *b, random_stream *random)
{
    const uint32_t floors = b->floors, root = 1U << (30 - __builtin_clz(floors + 1)),
                   below = floors - (2 * root - 1);
    for (uint32_t floor = 0; floor < floors; floor++)
        b->k[floor] = floor < below ? 0 : ((floor + 1 - below) & (below - floor - 1)) / 2;
    b->from = below + root - 1;
    b->to = below + 2 * random_below(random, root);
}

/* The unvisited neighbors that `jump` gives `floor`, or -1 if one is in the next level already. */
static int count_children(const mutable_case *b, const uint32_t *levels, uint32_t floor,
                          uint32_t jump)
{
    const uint32_t neighbors[] = {floor + jump, floor - jump};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(neighbors); i++) {
        const uint32_t level = neighbors[i] < b->floors ? levels[neighbors[i]] : 0;
        if (level == levels[floor] + 1)
            return -1;
        count += level == UINT32_MAX;
    }
    return count;
}

/* A BFS that chooses each jump as it expands the floor. Unreached floors keep random jumps. */
static void make_random_tree(mutable_case *b, uint32_t width, uint32_t max_jump,
                             random_stream *random)
{
    uint32_t *queue = reallocate(NULL, 2 * (size_t)b->floors, sizeof *queue),
             *levels = memset(queue + b->floors, 0xff, b->floors * sizeof *levels), tail = 1;
    random_fill(random, b->k, b->floors, 1, max_jump);
    levels[queue[0] = b->from] = 0;
    for (uint32_t head = 0, level_end = 0, target = 0; head < tail; head++) {
        if (head == level_end) {
            level_end = tail;
            target = width + random_below(random, width / 8 + 2);
        }
        const uint32_t floor = queue[head], pending = tail - head;
        const int expected = pending < target ? 2 : pending == target;
        b->k[floor] = 0;
        for (int i = 0, best = 0; i < JUMP_ATTEMPTS << (pending < 8) * 3 && best != expected; i++) {
            const uint32_t jump =
                random_between(random, 1, smaller(max_jump, MAX(floor, b->floors - floor)));
            const int children = count_children(b, levels, floor, jump);
            if (children > 0 && (best == 0 || children == expected)) {
                best = children;
                b->k[floor] = jump;
            }
        }
        const uint32_t neighbors[] = {floor + b->k[floor], floor - b->k[floor]};
        for (size_t i = 0; i < COUNT_OF(neighbors); i++)
            if (neighbors[i] < b->floors && levels[neighbors[i]] == UINT32_MAX)
                levels[queue[tail++] = neighbors[i]] = levels[floor] + 1;
    }
    b->to = queue[tail - 1];
    free(queue);
}

static void make_lattice(mutable_case *b, uint32_t stride, uint32_t max_jump, random_stream *random)
{
    random_fill(random, b->k, b->floors, 1, MAX(max_jump / stride, 1));
    for (uint32_t floor = 0; floor < b->floors; floor++)
        b->k[floor] *= stride;
    b->to = b->from % stride +
            stride * random_below(random, howmany(b->floors - b->from % stride, stride));
}

static void make_shape(mutable_case *b, const call_part *part, uint32_t shape,
                       const flat_case *kept, random_stream *random)
{
    const uint32_t floors = b->floors, high = smaller(part->high, floors),
                   period = smaller(MAX(part->low, 1), floors);
    b->from = random_below(random, floors);
    b->to = random_below(random, floors);
    if (shape == SHAPE_RANGE) {
        random_fill(random, b->k, floors, smaller(part->low, high), high);
    } else if (shape == SHAPE_PATTERN) {
        random_fill(random, b->k, period, smaller(1, high), high);
        b->k[0] = high;
        fill_repeating(b->k, floors, b->k, period);
    } else if (shape == SHAPE_ZIGZAG) {
        case_make_zigzag(b);
    } else if (shape == SHAPE_TREE) {
        make_tree(b, random);
    } else if (shape == SHAPE_RANDOM_TREE) {
        make_random_tree(b, period, MAX(high, 1), random);
    } else if (shape == SHAPE_LATTICE) {
        make_lattice(b, period, high, random);
    } else if (shape == SHAPE_STAR) {
        for (uint32_t floor = 0; floor < floors; floor++)
            b->k[floor] = floors_apart(floor, b->to);
    } else if (shape == SHAPE_KEPT) {
        fill_repeating(b->k, floors, kept->k, kept->floors);
        b->from = kept->from % floors;
        b->to = kept->to % floors;
    } else {
        *b = family_case(&families[shape - SHAPE_FAMILY], random_next(random), floors, 0, b->k);
    }
}

/* A search for it visits all that it can. If every floor is reached, this is the farthest. */
static uint32_t choose_unreached_floor(const lift_case building, random_stream *random)
{
    const bfs_result bfs = run_bfs(building);
    uint32_t floor = random_below(random, building.floors);
    if (bfs.reached_count == building.floors)
        floor = bfs.order[building.floors - 1];
    else
        while (bfs.presses[floor] != UINT32_MAX)
            floor = floor + 1 < building.floors ? floor + 1 : 0;
    free(bfs.order);
    return floor;
}

static uint32_t choose_endpoint(const mutable_case *b, uint32_t kind, uint32_t own,
                                random_stream *random)
{
    switch (kind % ENDS) {
    case END_ANYWHERE:
        return random_below(random, b->floors);
    case END_GROUND:
        return 0;
    case END_ROOF:
        return b->floors - 1;
    case END_HIGH:
        return b->floors - draw_scale(random, b->floors);
    case END_FARTHEST:
        return farthest_floor(case_view(b));
    case END_UNREACHED:
        return choose_unreached_floor(case_view(b), random);
    default:
        return own;
    }
}

/* Only floors that the route to the hub does not need are redirected, so that route stays one of
 * few among the hub's many predecessors. */
static void add_hub(mutable_case *b, uint32_t count, random_stream *random)
{
    const bfs_result bfs = run_bfs(case_view(b));
    uint32_t *order = bfs.order, *levels = bfs.presses, index = bfs.reached_count;
    b->to = levels[b->to] == UINT32_MAX ? order[index - 1] : b->to;
    const uint32_t hub_level = random_between(random, levels[b->to] / 2, levels[b->to]);
    uint32_t hub = b->to;
    while (levels[hub] > hub_level) {
        const uint32_t floor = order[--index];
        if (levels[floor] + 1 == levels[hub] && b->k[floor] == floors_apart(floor, hub)) {
            levels[hub] = 0; /* so that it keeps its jump */
            hub = floor;
        }
    }
    for (uint32_t floor = 0; floor < b->floors; floor++)
        if (floor != hub && levels[floor] >= MAX(hub_level, 1) &&
            random_below(random, b->floors) < count)
            b->k[floor] = floors_apart(floor, hub);
    free(order);
}

/* A solver may scan for a property of all jumps, and miss the exception at the end. */
static void round_to_stride(mutable_case *b, uint32_t exception_count, random_stream *random)
{
    const uint32_t stride = 1 + draw_scale(random, 7);
    for (uint32_t floor = 0; floor + exception_count < b->floors; floor++)
        b->k[floor] = smaller(roundup(b->k[floor], stride), b->floors / stride * stride);
}

/* Unlike a range of short jumps, this keeps the frontier wide. */
static void add_short_jumps(mutable_case *b, uint32_t count, random_stream *random)
{
    const uint32_t max_jump = draw_scale(random, smaller(b->floors, 4));
    for (uint32_t floor = 0; floor < b->floors; floor++)
        if (random_below(random, 2 * b->floors) < count)
            b->k[floor] = random_between(random, 1, max_jump);
}

static void remove_moves_into(mutable_case *b, uint32_t target)
{
    for (uint32_t floor = 0; floor < b->floors; floor++)
        b->k[floor] -= floor != target && b->k[floor] == floors_apart(floor, target);
}

/* A backward search may bound its scans by the longest jump, and miss one at the end of k. */
static void add_roof_entry(mutable_case *b, random_stream *random)
{
    uint32_t target = b->to;
    for (uint32_t depth = random_between(random, 1, MAX_ENTRY_DEPTH); depth > 0; depth--) {
        const uint32_t source =
            depth > 1 ? (target + 1 + random_below(random, 3)) % b->floors
                      : b->floors - draw_scale(random, smaller(b->floors, MAX_ROOF_OFFSET));
        remove_moves_into(b, target);
        b->k[source] = floors_apart(source, target);
        target = source;
    }
}

/* Its jumps are of any scale, or a little longer than the building's own. */
static void apply_twist(mutable_case *b, const call_part *part, random_stream *random)
{
    const uint32_t floors = b->floors, kind = part->twist % TWISTS,
                   count = smaller(part->twisted, floors);
    const uint32_t reach = random_one_in(random, 2)
                               ? draw_scale(random, floors)
                               : smaller(4 * smaller(part->high, floors) + 1, floors);
    const uint32_t moves_on = random_one_in(random, 2) ? 1 : draw_scale(random, MAX(count, 1));
    const bool strays = random_one_in(random, 4);
    if (kind == TWIST_ONLY_WAYS_IN)
        remove_moves_into(b, b->to);
    for (uint32_t i = 0, target = b->to; i < count && kind != TWIST_NONE; i++) {
        const uint32_t anywhere = random_below(random, floors),
                       near = (target + floors - reach + random_below(random, 2 * reach)) % floors;
        if (kind == TWIST_LONG_JUMPS || kind == TWIST_DEAD_ENDS) {
            b->k[anywhere] = kind == TWIST_DEAD_ENDS ? 0 : random_between(random, 1, reach);
        } else if (kind != TWIST_EDITS) {
            const uint32_t source = strays && random_one_in(random, 8) ? anywhere : near;
            b->k[source] = floors_apart(source, target);
            target = random_one_in(random, moves_on) ? source : target;
        } else if (floors <= MAX_EDITED_FLOORS && i < MAX_EDITS) {
            mutable_case edited = *b;
            mutate(&edited, floors, random);
            /* An edit may remove a floor, which comes back at the roof. */
            for (; edited.floors < floors; edited.floors++)
                b->k[edited.floors] = 0;
            *b = edited;
        }
    }
}

static void rewrite_dead_ends(mutable_case *b, uint32_t kind)
{
    for (uint32_t floor = 0; floor < b->floors && kind != DEAD_END_OWN; floor++) {
        const uint32_t outside = MAX(floor + 1, b->floors - floor);
        if (b->k[floor] == 0 || b->k[floor] >= outside)
            b->k[floor] = kind == DEAD_END_ZERO ? 0 : kind == DEAD_END_MAX ? b->floors : outside;
    }
}

lift_case make_building(call_part part, const flat_case *kept, uint32_t *k, random_stream *random)
{
    if (part.shape % SHAPES == SHAPE_ANY)
        draw_building(&part, random);
    mutable_case b = {k, part.floors};
    make_shape(&b, &part, part.shape % SHAPES, kept, random);
    b.from = choose_endpoint(&b, part.start, b.from, random);
    b.to = choose_endpoint(&b, part.goal, b.to, random);
    if (part.twist % TWISTS == TWIST_HUB)
        add_hub(&b, smaller(part.twisted, b.floors), random);
    else if (part.twist % TWISTS == TWIST_STRIDE)
        round_to_stride(&b, part.twisted % 8, random);
    else if (part.twist % TWISTS == TWIST_SHORT_JUMPS)
        add_short_jumps(&b, part.twisted, random);
    else if (part.twist % TWISTS == TWIST_ROOF_ENTRY)
        add_roof_entry(&b, random);
    else
        apply_twist(&b, &part, random);
    rewrite_dead_ends(&b, part.dead_end % DEAD_ENDS);
    if (part.mirrored == MIRRORED_SOME ? random_one_in(random, 2) : part.mirrored)
        case_mirror(&b);
    return case_view(&b);
}

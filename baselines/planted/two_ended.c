/* Bidirectional BFS whose backward side reads a lazily built, compressed reversed graph. */
enum bug {
    none,           /* correct */
    same_floor,     /* from == to is searched like any other case */
    ground_edge,    /* the reversed graph omits down moves that end on floor 0 */
    edge_capacity,  /* scratch holds the mean of 1.5 edges per floor instead of the maximum of 2 */
    narrow_degree,  /* the prefix sum reads each in-degree as 16 bits */
    dirty_sentinel, /* offsets[floors] is not cleared before the prefix sum */
    partial_level,  /* sides may alternate within a level, yet the first meeting ends the search */
    graph_key,      /* the reversed graph is reused for the same k with a different floor count */
};
#ifndef BUG
#define BUG none
#endif

#include <lift.h>
#include <string.h>

constexpr uint32_t slice_size = 32;

typedef struct {
    const uint32_t *k;
    uint32_t floors;
    uint32_t *offsets, *sources;
} reversed_graph;

/* A label is sign * (distance + 1), and 0 for an unvisited floor. */
typedef struct {
    uint32_t *queue;
    uint32_t head, tail;
    int32_t sign;
} search_side;

static size_t get_scratch_bytes(uint32_t floors)
{
    size_t edge_count = BUG == edge_capacity ? (size_t)floors * 3 / 2 : (size_t)floors * 2;
    size_t bytes = ((size_t)floors * 4 + 1 + edge_count) * sizeof(uint32_t);
    return (bytes + LIFT_SCRATCH_ALIGNMENT - 1) / LIFT_SCRATCH_ALIGNMENT * LIFT_SCRATCH_ALIGNMENT;
}

static void build_graph(reversed_graph *graph, const uint32_t *k, uint32_t floors)
{
    if (graph->k == k && (BUG == graph_key || graph->floors == floors))
        return;
    graph->k = k;
    graph->floors = floors;
    uint32_t *offsets = graph->offsets;
    memset(offsets, 0, ((size_t)floors + (BUG == dirty_sentinel ? 0 : 1)) * sizeof *offsets);
    for (uint32_t i = 0; i < floors; i++) {
        if (i + k[i] < floors)
            offsets[i + k[i]]++;
        if (BUG == ground_edge ? k[i] < i : k[i] <= i)
            offsets[i - k[i]]++;
    }
    uint32_t total = 0;
    for (uint32_t i = 0; i <= floors; i++) {
        total += BUG == narrow_degree ? (uint16_t)offsets[i] : offsets[i];
        offsets[i] = total;
    }
    /* Filling each row from its end leaves offsets[i] at the start of row i. */
    for (uint32_t i = 0; i < floors; i++) {
        if (i + k[i] < floors)
            graph->sources[--offsets[i + k[i]]] = i;
        if (BUG == ground_edge ? k[i] < i : k[i] <= i)
            graph->sources[--offsets[i - k[i]]] = i;
    }
}

/* Returns the route length if the other side has labeled `floor`, and 0 otherwise. */
static inline int32_t visit_floor(search_side *side, int32_t *labels, uint32_t floor, int32_t label)
{
    int32_t existing = labels[floor];
    if (existing == 0) {
        labels[floor] = label + side->sign;
        side->queue[side->tail++] = floor;
        return 0;
    }
    return existing * side->sign < 0 ? (label - existing) * side->sign - 1 : 0;
}

static uint32_t get_turn_end(const search_side *side)
{
    if (BUG == partial_level && side->tail - side->head > slice_size)
        return side->head + slice_size;
    return side->tail;
}

static int32_t solve_case(const lift_case *query, reversed_graph *graph, int32_t *labels,
                          uint32_t *queues)
{
    if (BUG != same_floor && query->from == query->to)
        return 0;
    const uint32_t *k = query->k, floors = query->floors;
    search_side forward = {.queue = queues, .tail = 1, .sign = 1};
    search_side backward = {.queue = queues + floors, .tail = 1, .sign = -1};
    memset(labels, 0, floors * sizeof *labels);
    forward.queue[0] = query->from;
    backward.queue[0] = query->to;
    labels[query->from] = 1;
    labels[query->to] = -1;

    while (forward.head < forward.tail && backward.head < backward.tail) {
        int32_t length;
        /* Ties go forward, so a search that never branches builds no graph. */
        if (forward.tail - forward.head <= backward.tail - backward.head) {
            for (uint32_t end = get_turn_end(&forward); forward.head < end;) {
                uint32_t floor = forward.queue[forward.head++], step = k[floor];
                if (floor + step < floors &&
                    (length = visit_floor(&forward, labels, floor + step, labels[floor])))
                    return length;
                if (step <= floor &&
                    (length = visit_floor(&forward, labels, floor - step, labels[floor])))
                    return length;
            }
        } else {
            build_graph(graph, k, floors);
            for (uint32_t end = get_turn_end(&backward); backward.head < end;) {
                uint32_t floor = backward.queue[backward.head++];
                for (uint32_t i = graph->offsets[floor]; i < graph->offsets[floor + 1]; i++)
                    if ((length = visit_floor(&backward, labels, graph->sources[i], labels[floor])))
                        return length;
            }
        }
    }
    return LIFT_UNREACHABLE;
}

static void solve_batch(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    /* One layout for the whole batch keeps the graph valid between cases. */
    size_t capacity = 0;
    for (size_t i = 0; i < count; i++)
        if (cases[i].floors > capacity)
            capacity = cases[i].floors;
    if (capacity == 0)
        return;
    uint32_t *words = scratch;
    reversed_graph graph = {.offsets = words + 3 * capacity, .sources = words + 4 * capacity + 1};
    for (size_t i = 0; i < count; i++)
        answers[i] = solve_case(&cases[i], &graph, scratch, words + capacity);
}

const lift_solver lift_plugin = {
    .abi = LIFT_ABI,
    .name = "two_ended",
    .summary = "bidirectional BFS over a compressed reversed graph",
    .scratch_bytes = get_scratch_bytes,
    .solve = solve_batch,
};

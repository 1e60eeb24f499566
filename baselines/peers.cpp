// peers FAMILY N CASES: prints, for auto and each graph library that was found, the mean
// milliseconds a case of building its graph and of searching it. Each search stops at the goal.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#ifdef WITH_BOOST
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#endif
#ifdef WITH_IGRAPH
#include <igraph.h>
#endif

extern "C" {
#include "gen/families/family.h"
}

namespace
{

using edge_list = std::vector<std::pair<uint32_t, uint32_t>>;

struct stopwatch {
    double building = 0, searching = 0;
    std::chrono::steady_clock::time_point last;

    double lap()
    {
        const auto before = last;
        last = std::chrono::steady_clock::now();
        return std::chrono::duration<double, std::milli>(last - before).count();
    }
};

[[maybe_unused]] edge_list edges_of(const lift_case &c)
{
    edge_list edges;
    edges.reserve(2 * size_t{c.floors});
    for (uint32_t floor = 0; floor < c.floors; floor++)
        for (const uint32_t next : {floor + c.k[floor], floor - c.k[floor]})
            if (next < c.floors)
                edges.emplace_back(floor, next);
    return edges;
}

int32_t with_auto(const lift_case &c, stopwatch &watch)
{
    struct alignas(LIFT_SCRATCH_ALIGNMENT) line {
        char bytes[LIFT_SCRATCH_ALIGNMENT];
    };
    const lift_solver *solver = lift_solver_find("auto");
    static std::vector<line> scratch(solver->scratch_bytes(c.floors) / sizeof(line));
    int32_t answer = 0;
    watch.lap();
    solver->solve(&c, 1, &answer, scratch.data());
    watch.searching += watch.lap();
    return answer;
}

#ifdef WITH_BOOST
struct goal_found {
};

struct counting_visitor : boost::default_bfs_visitor {
    int32_t *presses;
    uint32_t goal;

    template <class Edge, class Graph> void tree_edge(Edge move, const Graph &graph) const
    {
        presses[target(move, graph)] = presses[source(move, graph)] + 1;
        if (target(move, graph) == goal)
            throw goal_found{};
    }
};

int32_t with_boost(const lift_case &c, stopwatch &watch)
{
    using boost::no_property;
    static std::vector<int32_t> presses(c.floors);
    watch.lap();
    const edge_list edges = edges_of(c);
    const boost::compressed_sparse_row_graph<boost::directedS, no_property, no_property,
                                             no_property, uint32_t, uint32_t>
        graph(boost::edges_are_sorted, edges.begin(), edges.end(), c.floors);
    watch.building += watch.lap();
    presses[c.to] = -1;
    presses[c.from] = 0;
    try {
        boost::breadth_first_search(graph, c.from,
                                    boost::visitor(counting_visitor{{}, presses.data(), c.to}));
    } catch (const goal_found &) { // NOLINT(bugprone-empty-catch): Boost's way to end a search
    }
    watch.searching += watch.lap();
    return presses[c.to];
}
#endif

#ifdef WITH_IGRAPH
int32_t with_igraph(const lift_case &c, stopwatch &watch)
{
    watch.lap();
    std::vector<igraph_integer_t> ends;
    for (const auto &[from, to] : edges_of(c))
        ends.insert(ends.end(), {from, to});
    igraph_vector_int_t view; // NOLINT(misc-const-correctness): igraph writes it
    igraph_t graph;
    igraph_matrix_t distances;
    igraph_create(
        &graph,
        igraph_vector_int_view(&view, ends.data(), static_cast<igraph_integer_t>(ends.size())),
        c.floors, true);
    igraph_matrix_init(&distances, 1, 1);
    watch.building += watch.lap();
    igraph_distances(&graph, &distances, igraph_vss_1(c.from), igraph_vss_1(c.to), IGRAPH_OUT);
    watch.searching += watch.lap();
    const double distance = MATRIX(distances, 0, 0);
    igraph_matrix_destroy(&distances);
    igraph_destroy(&graph);
    return distance < c.floors ? static_cast<int32_t>(distance) : -1;
}
#endif

} // namespace

int main(int count, char **words)
{
    if (count != 4 || !family_find(words[1]))
        return 2;
    const auto floors = static_cast<uint32_t>(std::strtod(words[2], nullptr));
    const auto cases = static_cast<uint32_t>(std::strtod(words[3], nullptr));
    std::map<std::string, int32_t (*)(const lift_case &, stopwatch &)> solvers = {
        {"auto", with_auto}};
#ifdef WITH_BOOST
    solvers["boost"] = with_boost;
#endif
#ifdef WITH_IGRAPH
    solvers["igraph"] = with_igraph;
#endif
    std::map<std::string, stopwatch> watches;
    std::vector<uint32_t> k(floors);
    for (uint32_t index = 0; index < cases; index++) {
        const mutable_case made = family_case(family_find(words[1]), 1, floors, index, k.data());
        std::vector<int32_t> answers;
        answers.reserve(solvers.size());
        for (const auto &[name, solve] : solvers)
            answers.push_back(solve({made.k, floors, made.from, made.to}, watches[name]));
        if (std::adjacent_find(answers.begin(), answers.end(), std::not_equal_to<>()) !=
            answers.end()) {
            std::fprintf(stderr, "peers: the answers to case %u differ\n", index);
            return 1;
        }
    }
    for (const auto &[name, watch] : watches)
        std::printf("%s %.3f %.3f\n", name.c_str(), watch.building / cases,
                    watch.searching / cases);
}

// Right, for one case.
function answer(text) {
    const [floors, start, goal, ...jumps] = text.trim().split(/\s+/).map(Number);
    const presses = new Map([[start, 0]]);
    for (const [from, count] of presses)
        for (const to of [from - jumps[from - 1], from + jumps[from - 1]])
            if (to >= 1 && to <= floors && !presses.has(to)) presses.set(to, count + 1);
    console.log(presses.has(goal) ? presses.get(goal) : -1);
}

answer(require("fs").readFileSync("/dev/stdin", "utf8"));

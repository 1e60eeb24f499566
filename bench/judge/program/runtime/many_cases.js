// Runs a one-case script on each case of a many-case input, to spare Node's start-up.
const fs = require("fs"), { Readable } = require("stream"), vm = require("vm");

const script = new vm.Script(fs.readFileSync(process.argv[2], "utf8"));
const exited = Symbol();

function rethrow(thrown) {
    if (thrown !== exited) throw thrown;
}

// Each case has globals and a standard input of its own, and is over when nothing is left to do.
function run(input) {
    const stdin = Object.assign(Readable.from([Buffer.from(input)], { objectMode: false }), { fd: 0 });
    const readFileSync = (file, options) =>
        file !== 0 && file !== "/dev/stdin" ? fs.readFileSync(file, options) : options ? input : Buffer.from(input);
    const exit = (code) => {
        if (code) process.exit(code);
        stdin.destroy();
        throw exited;
    };
    const ownProcess = Object.create(process, { stdin: { value: stdin }, exit: { value: exit } });
    const own = { fs: { ...fs, readFileSync }, process: ownProcess };
    const ownRequire = (name) => own[name.replace("node:", "")] || require(name);
    script.runInNewContext({
        require: Object.assign(ownRequire, { main: module }), process: ownProcess,
        module, console, Buffer, setTimeout, setImmediate,
    });
}

const lines = fs.readFileSync(0, "utf8").split("\n");
let next = 0;
process.on("uncaughtException", rethrow);
process.on("beforeExit", () => {
    if (next > 0) fs.writeSync(1, "\n");
    if (next + 2 < lines.length) setImmediate(run, `${lines[next++]}\n${lines[next++]}\n`);
});

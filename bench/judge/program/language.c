#include "bench/judge/program/language.h"

#include "bench/judge/toolchain/language_tools.h"
#include "support/files.h"

#include <signal.h>
#include <string.h>

/* clang-format off */
#define PROGRAM(compiler, x, flags) \
    {compiler " " flags " -DONLINE_JUDGE {flags} -o {folder}/program +{runtime}/launcher -iquote {source_folder} -x " x " {copy} -lm", "{folder}/program"}
/* Where addresses cannot be fixed, as in Docker, older sanitizers may crash unless -no-pie is given. */
#define C_BUILDS(compiler, x) { \
    [BUILD_PLAIN] = PROGRAM(compiler, x, "-O2 -Wformat -Wmain -Wreturn-type -Wno-unused-result"), \
    [BUILD_SANITIZED] = PROGRAM(compiler, x, "-O0 -no-pie " SANITIZE), \
    [BUILD_TRACED] = PROGRAM(compiler, x, "-O1 -w -fsanitize-coverage=trace-pc +{runtime}/tracer")}

#define PYTHON(tool) \
    {[BUILD_PLAIN] = {CHECK_PYTHON(tool), tool " -B {copy}"}, \
     [BUILD_MANY_CASES] = {CHECK_PYTHON(tool), tool " -B {runtime}/many_cases.py {copy}"}, \
     [BUILD_TRACED] = {CHECK_PYTHON(tool), tool " -B {runtime}/many_cases.py --trace {copy}"}}, \
    "", .copy = "solution.py", /* away from any neighbour named queue.py */ \
    .has_runtime = true, .idle = tool " -B -c pass", .stack_signal = SIGABRT
#define CHECK_PYTHON(tool) tool " -I {runtime}/check_syntax.py {copy}"

#define PASCAL(flags) {"$FPC -l- -v0 " flags " {flags} -dONLINE_JUDGE -FE{folder} -o{folder}/program {copy}", "{folder}/program"}
/* In the checking build, AddressSanitizer's runtime is there only to print the stack. */
#define RUST(flags) {"$RUSTC {flags} " flags " -Awarnings --cfg=ONLINE_JUDGE -o {folder}/program {copy}", "{folder}/program"}

#define GO "GOCACHE={folder}/cache GOPATH={folder}/go XDG_CONFIG_HOME={folder} GO111MODULE=off GOTOOLCHAIN=local " \
           "CGO_ENABLED=0 $GO build -o {folder}/program {copy}"
#define NODE "$NODE --stack-size={stack_kb}"

#define JAVAC "$JAVAC -J-XX:+PerfDisableSharedMem -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -nowarn " \
              "-d {folder} -cp {folder} {copy}"
/* The locale lets it find a class named in Chinese. Java 8 does not know -Xlog, and with
 * -XX:-UsePerfData it often takes four seconds to exit. */
#define JAVA IN_UTF8 " $JAVA -XX:+IgnoreUnrecognizedVMOptions " \
             "-Xmx{memory_kb}k -Xss{stack_kb}k -XX:+PerfDisableSharedMem -XX:+UseSerialGC -XX:TieredStopAtLevel=1 " \
             "-XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable -DONLINE_JUDGE=true"

static const language languages[] = {
    {"C", ".c", C_BUILDS("$CC", "c"), "int main(void) { return 0; }",
     .standards = c_standards, .helps = c_helps, .may_be = "a.cpp", .compiler_variable = "CC",
     .icpc_flags = "-std=gnu17 -UONLINE_JUDGE", .stack_signal = SIGABRT},
    {"C++", ".cpp .cc .cxx .c++ .C", C_BUILDS("$CXX", "c++"), "int main() {}",
     .standards = cxx_standards, .helps = c_helps,
     .sign = "^(# *include *<([a-z_]+|bits/.*)>|using +namespace )", .in_place_of = "C", .compiler_variable = "CXX",
     .icpc_flags = "-std=gnu++2b -UONLINE_JUDGE", .stack_signal = SIGABRT},
    {"Rust", ".rs",
     {[BUILD_PLAIN] = RUST("-O"), [BUILD_CHECKING] = RUST("-Cdebuginfo=1 -Crelocation-model=static -ldylib=asan")},
     "fn main() {}", .copy = "solution.rs", .standards = rust_standards, .icpc_flags = "--edition=2021", .stack_signal = SIGSEGV},
    {"Pascal", ".pas .pp .dpr .lpr",
     {[BUILD_PLAIN] = PASCAL("-O2"), [BUILD_CHECKING] = PASCAL("-gl -Cr -Ct")},
     "begin end.", .copy = "solution.pas", .standards = pascal_standards, .icpc_flags = "", .stack_signal = SIGSEGV},
    {"Go", ".go", {[BUILD_PLAIN] = {GO, "{folder}/program"}}, "package main\nfunc main() {}", .copy = "solution.go", .stack_signal = SIGABRT},
    {"Python", ".py", PYTHON("$PYTHON")},
    {"PyPy", "", PYTHON("$PYPY"), .sign = "^#!.*pypy", .in_place_of = "Python"},
    {"JavaScript", ".js",
     {[BUILD_PLAIN] = {"$NODE --check {copy}", NODE " {copy}"},
      [BUILD_MANY_CASES] = {"$NODE --check {copy}", NODE " {runtime}/many_cases.js {copy}"},
      [BUILD_CHECKING] = {"$NODE --check {copy}", NODE " --trace-sigint {copy}"}},
     "", .copy = "solution.js", .has_runtime = true, .idle = NODE " -e 0", .stack_signal = SIGINT},
    {"Java", ".java",
     {[BUILD_PLAIN] = {JAVAC, JAVA " -cp {folder} {class}"},
      [BUILD_MANY_CASES] = {JAVAC " {runtime}/ManyCases.java", JAVA " -cp {folder} ManyCases {folder} {class}"}},
     "class Main {}", .copy = "{public_class}.java",
     .has_runtime = true, .idle = JAVA " -version", .out_of_memory_exit = 3, .stack_signal = SIGQUIT},
};
/* clang-format on */

const language executable_language = {"executable"},
               command_language = {"command", .has_runtime = true};

/* Capitals count only where they tell two languages apart, as in .c and .C. */
const language *language_of(const char *path)
{
    const language *found = NULL;
    for (const language *row = languages; row < languages + COUNT_OF(languages); row++)
        if (found ? contains_string(split_string(row->extensions, " "), path_get_extension(path))
                  : path_has_extension(path, row->extensions))
            found = row;
    return found;
}

const language *language_of_source(const language *named, const char *source)
{
    for (const language *row = languages; row < languages + COUNT_OF(languages); row++)
        if (row->sign && strcmp(row->in_place_of, named->name) == 0 &&
            matches_regex(row->sign, source))
            return row;
    return named;
}

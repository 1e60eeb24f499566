#include "bench/harness/plugin/plugin_build.h"

#include "bench/toolchain/crash_site.h"
#include "support/files.h"
#include "support/machine.h"
#include "support/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char lift_header[] = {
#embed "../../../solvers/lift.h" suffix(, 0)
};

static const char race_hooks_source[] = {
#embed "runtime/race_hooks.c" suffix(, 0)
};

/* All but the extensions are patterns, as in toolchain.h. */
typedef struct plugin_language {
    const char *extensions, *compiler;
    const char *flags;          /* that results report */
    const char *required_flags; /* that every plugin needs */
    const char *variant_flags[BUILD_VARIANT_COUNT];
    const char *compile_only; /* also writes the included files, as a rule for make */
} plugin_language;

#define TRACE "-w -fsanitize-coverage=trace-pc,trace-cmp"

/* addr2line misreads the file names in clang's DWARF 5. -MMD would omit the user's own headers
 * under -isystem or C_INCLUDE_PATH. */
#define C_FAMILY                                                                                   \
    .required_flags =                                                                              \
        "-gdwarf-4 -fPIC -ffunction-sections -fno-sanitize-recover=all -I {directory}",            \
    .variant_flags = {[BUILD_INSTRUMENTED] = "-Og " TRACE,                                         \
                      [BUILD_RACES] = "-O1 -w -fsanitize=thread -pthread -DPLANTS_RACE",           \
                      [BUILD_COVERAGE] = "-O0 -U_FORTIFY_SOURCE " TRACE},                          \
    .compile_only = "-c -MD -MF {directory}/headers.d"

enum { MIN_AUTO_INIT_VERSION = 12 };
enum { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_RUST };
static const plugin_language languages[] = {
    {".c", "$CC", "-O2 -g $CFLAGS", C_FAMILY},
    {".cpp .cc .cxx .c++", "$CXX", "-O2 -g $CXXFLAGS", C_FAMILY},
    /* A panic cannot unwind into C, and trying to would hide its message. */
    {".rs", "$RUSTC", "-Copt-level=3 -Cdebuginfo=1 -Cpanic=abort $RUSTFLAGS",
     .required_flags = "--edition=2021 --crate-name=plugin",
     .variant_flags =
         {[BUILD_COVERAGE] = "-Copt-level=1 -Cinstrument-coverage",
          [BUILD_INSTRUMENTED] =
              "-Copt-level=1 -Cdebug-assertions=on -Coverflow-checks=on -Cpasses=sancov-module "
              "-Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-trace-pc "
              "-Cllvm-args=-sanitizer-coverage-trace-compares "
              "-Cllvm-args=-sanitizer-coverage-prune-blocks=0"},
     .compile_only = "--crate-type=staticlib --emit=link,dep-info={directory}/headers.d"},
};

/* A plugin calls its own functions, even where bench or the C library has one of that name. */
#define LINK_FLAGS "-shared -Wl,-Bsymbolic,-u,lift_plugin,--sort-section=alignment $LDFLAGS"

/* Layout j links j copies of this in front of the code. The linker sorts functions by alignment, so
 * each group moves by a multiple of its own alignment: 64j, 96j or 112j bytes. */
static const char padding_source[] = ".irp size, 64, 32, 16\n"
                                     ".section .text.padding\\size, \"axR\", %progbits\n"
                                     ".balign \\size\n"
                                     ".skip \\size\n"
                                     ".endr\n"
                                     ".section .note.GNU-stack, \"\", %progbits\n";

/* NULL if the file is no source. */
static const plugin_language *get_language(const char *path)
{
    if (has_suffix(path, ".C"))
        return &languages[LANGUAGE_CXX];
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (path_has_extension(path, languages[i].extensions))
            return &languages[i];
    return NULL;
}

bool plugin_has_source(const plugin_spec *spec)
{
    FOR_EACH (file, spec->files)
        if (get_language(*file))
            return true;
    return false;
}

bool plugin_needs_build(const plugin_spec *spec)
{
    return spec->files.count > 1 || plugin_has_source(spec) ||
           (spec->files.count == 1 && path_has_extension(spec->files.items[0], ".o .a"));
}

static const plugin_language *get_link_language(const plugin_spec *spec)
{
    FOR_EACH (file, spec->files)
        if (get_language(*file) == &languages[LANGUAGE_CXX])
            return &languages[LANGUAGE_CXX];
    return &languages[LANGUAGE_C];
}

bool is_c_family_source(const char *path)
{
    return get_language(path) && get_language(path) != &languages[LANGUAGE_RUST];
}

const char *plugin_get_link_extension(const plugin_spec *spec)
{
    return split_string(get_link_language(spec)->extensions, " ").items[0];
}

static bool query_compiler(const plugin_spec *spec, const char *compiler, const char *option,
                           tool_result *result, error *err)
{
    string_list argv = {};
    if (!command_expand(compiler, spec->variables.items, &argv, err))
        return false;
    APPEND(argv, option);
    return run_tool(argv, result, err);
}

bool plugin_query_linker(const plugin_spec *spec, const char *option, tool_result *result,
                         error *err)
{
    return query_compiler(spec, get_link_language(spec)->compiler, option, result, err);
}

static unsigned parse_version(const char *pattern, const char *text)
{
    const char *version = capture_regex(pattern, text);
    return version ? (unsigned)strtoul(version, NULL, 10) : 0;
}

static compiler_identity identify_compiler(const plugin_spec *spec, const plugin_language *language)
{
    const char *text = command_version(language->compiler, spec->variables.items);
    return (compiler_identity){.is_clang = strstr(text, "clang"),
                               .version = parse_version(" ([0-9]+)\\.[0-9]", text)};
}

compiler_identity plugin_identify_linker(const plugin_spec *spec)
{
    return identify_compiler(spec, get_link_language(spec));
}

unsigned plugin_get_rust_llvm_version(const plugin_spec *spec)
{
    tool_result result;
    return query_compiler(spec, "$RUSTC", "-vV", &result, &(error){})
               ? parse_version("LLVM version: ([0-9]+)", result.output)
               : 0;
}

const char *plugin_get_environment(const plugin_spec *spec, const char *prefix)
{
    if (!plugin_needs_build(spec))
        return prefix;
    for (size_t i = 0; i <= spec->files.count; i++) {
        const plugin_language *language =
            i < spec->files.count ? get_language(spec->files.items[i]) : NULL;
        language = language ? language : get_link_language(spec);
        prefix =
            command_environment(language->flags, command_environment(language->compiler, prefix));
    }
    return command_environment("$LDFLAGS $LDLIBS", prefix);
}

typedef struct build_job {
    const plugin_spec *spec;
    build_options options;
    const char *directory, *padding;
    LIST_OF(placeholder) placeholders;
    string_list link_inputs;
    plugin_build_result *result;
    atomic_bool is_stopped; /* the first step that fails sets one of the next two */
    bool has_error;
    error *err;
} build_job;

/* Uninitialized locals get a pattern in the instrumented build, and whatever the stack holds in the
 * others. Clang would omit the tracing of blocks that others imply, and GCC's constant propagation
 * would discard the pattern. */
static const char *get_variant_flags(const build_job *job, const plugin_language *language)
{
    const build_options *options = &job->options;
    const char *flags = language->variant_flags[options->variant];
    if (!flags || language == &languages[LANGUAGE_RUST] || options->variant == BUILD_RACES)
        return flags ? flags : "";
    const compiler_identity compiler = identify_compiler(job->spec, language);
    if (options->variant == BUILD_COVERAGE)
        return format_string("%s %s %s", flags,
                             compiler.is_clang ? "-fprofile-instr-generate -fcoverage-mapping"
                                               : "--coverage",
                             options->has_threads ? "-fprofile-update=atomic" : "");
    return format_string(
        "%s %s %s %s", options->omits_sanitizers ? "" : SANITIZE, flags,
        compiler.is_clang ? "-fsanitize-coverage=no-prune" : "-fno-tree-ccp -fno-tree-fre",
        compiler.version >= MIN_AUTO_INIT_VERSION ? "-ftrivial-auto-var-init=pattern" : "");
}

/* Runs the compiler with the language's flags and `mode`. Returns whether the build continues. */
static bool run_compiler(build_job *job, const plugin_language *language, const char *mode,
                         const char *output, string_list inputs, const char *suffix)
{
    const placeholder *placeholders = job->placeholders.items;
    const char *pattern =
        format_string("%s %s %s %s %s", language->compiler, language->required_flags,
                      language->flags, get_variant_flags(job, language), mode);
    string_list argv = {};
    tool_result step;
    error err;
    bool ok = command_expand(pattern, placeholders, &argv, &err);
    /* Rust has no macros on the command line, so it gets a `cfg` and a variable for `env!`. */
    FOR_EACH (define, job->spec->defines) {
        const char *equals = strchrnul(*define, '=');
        APPEND(argv, language != &languages[LANGUAGE_RUST]
                         ? format_string("-D%s", *define)
                         : format_string("--cfg=%.*s=\"%s\"", (int)(equals - *define), *define,
                                         equals + (*equals != '\0')));
    }
    APPEND(argv, "-o");
    APPEND(argv, output);
    append_strings(&argv, inputs);
    ok = ok && command_expand(suffix, placeholders, &argv, &err) &&
         run_tool_with(argv,
                       &(tool_options){job->spec->directory, language == &languages[LANGUAGE_RUST]
                                                                 ? job->spec->defines
                                                                 : (string_list){}},
                       &step, &err);
    if ((ok && step.succeeded) || atomic_exchange(&job->is_stopped, true))
        return !job->is_stopped;
    job->has_error = !ok;
    job->result->compiler_errors = ok ? step.output : NULL;
    if (!ok)
        *job->err = err;
    return false;
}

/* The rule's other words, such as its target with a colon, name no file. */
static void read_dependencies(const build_job *job)
{
    char *rule = file_read(path_join(job->directory, "headers.d"), &(size_t){}, &(error){});
    const string_list words = split_string(replace_all(rule ? rule : "", "\\ ", "\1"), " \n");
    FOR_EACH (word, words) {
        const char *path =
            replace_all(replace_all(replace_all(*word, "\1", " "), "\\#", "#"), "$$", "$");
        path = job->spec->directory && *path != '/' ? path_join(job->spec->directory, path) : path;
        if (is_own_source(path) && !path_is_within(path, job->directory) &&
            !contains_string(job->spec->files, path))
            APPEND(job->result->headers, path);
    }
    free(rule);
}

static bool compile_source(build_job *job, const char *path)
{
    char start[4] = "";
    if (file_read_start(path, start, sizeof start) && (unsigned char)*start >= 0xfe) {
        job->result->compiler_errors = format_string("%s: save it as UTF-8, not UTF-16", path);
        return false;
    }
    const char *source = strchr("-@", *path) ? path_join(".", path) : path,
               *object = format_string("%s/%zu.o", job->directory, job->link_inputs.count);
    if (!run_compiler(job, get_language(path), get_language(path)->compile_only, object,
                      (string_list){&source, 1}, ""))
        return false;
    read_dependencies(job);
    APPEND(job->link_inputs, object);
    return true;
}

static bool add_race_hooks(build_job *job)
{
    const char *path =
        format_string("%s/race_hooks%s", job->directory, plugin_get_link_extension(job->spec));
    job->has_error = !file_write(path, race_hooks_source, job->err);
    if (job->has_error || !compile_source(job, path))
        return false;
    APPEND(job->link_inputs,
           format_string("-Wl,--wrap=%s", replace_all(RACE_HOOKS, " ", ",--wrap=")));
    return true;
}

/* The rpath lets the loader find a shared library where it is now. */
static void add_binary(string_list *inputs, const char *path)
{
    APPEND(*inputs, path_make_absolute(path));
    if (!strstr(path_basename(path), ".so"))
        return;
    append_strings(inputs, split_string("-Xlinker -rpath -Xlinker", " "));
    APPEND(*inputs, path_dirname(path_make_absolute(path)));
}

static bool link_layout(void *context, unsigned, uint64_t layout)
{
    build_job *job = context;
    string_list inputs = {};
    while (inputs.count < layout)
        APPEND(inputs, job->padding);
    append_strings(&inputs, job->link_inputs);
    return run_compiler(job, get_link_language(job->spec), LINK_FLAGS,
                        job->result->libraries.items[layout], inputs, "$LDLIBS -lm");
}

bool plugin_build(const plugin_spec *spec, build_options options, plugin_build_result *result,
                  error *err)
{
    const char *directory = directory_create_temporary(err),
               *padding = directory ? path_join(directory, "padding.s") : NULL;
    if (!directory || !directory_allows_exec(directory, err) ||
        !file_write(path_join(directory, "lift.h"), lift_header, err) ||
        !file_write(padding, padding_source, err))
        return false;
    *result = (plugin_build_result){};
    build_job job = {.spec = spec,
                     .options = options,
                     .directory = directory,
                     .padding = path_with_extension(padding, ".o"),
                     .result = result,
                     .err = err};
    APPEND(job.placeholders, (placeholder){"directory", directory});
    FOR_EACH (variable, spec->variables)
        APPEND(job.placeholders, *variable);
    string_list libraries = {};
    FOR_EACH (path, spec->files) {
        if (!get_language(*path))
            add_binary(path_has_extension(*path, ".o") ? &job.link_inputs : &libraries, *path);
        else if (!compile_source(&job, *path))
            return !job.has_error;
    }
    if (options.variant == BUILD_RACES && !add_race_hooks(&job))
        return !job.has_error;
    if (options.variant == BUILD_COVERAGE) /* rustc's static library holds it */
        APPEND(job.link_inputs, "-Wl,-u,__llvm_profile_runtime");
    append_strings(&job.link_inputs, libraries);
    for (unsigned layout = 0; layout < options.layout_count; layout++)
        APPEND(result->libraries, format_string("%s/plugin-%u.so", directory, layout));
    const plugin_language assembler = {
        .compiler = get_link_language(spec)->compiler, .flags = "-w", .required_flags = ""};
    if (options.layout_count == 1 || run_compiler(&job, &assembler, "-c -x assembler", job.padding,
                                                  (string_list){&padding, 1}, ""))
        parallel_for(&(parallel_loop){.count = options.layout_count,
                                      .thread_count = get_core_count(),
                                      .run_iteration = link_layout,
                                      .context = &job});
    return !job.has_error;
}

bool plugin_describe_build(const plugin_spec *spec, const char **compiler, const char **flags,
                           error *err)
{
    string_list seen = {}, versions = {}, all_flags = {};
    FOR_EACH (file, spec->files) {
        const plugin_language *language =
            plugin_has_source(spec) ? get_language(*file) : get_link_language(spec);
        if (!language || contains_string(seen, language->compiler))
            continue;
        APPEND(seen, language->compiler);
        string_list argv = {}, language_flags = {};
        if (!command_expand(language->compiler, spec->variables.items, &argv, err))
            return false;
        FOR_EACH (argument, argv)
            if (**argument == '-') /* as in CC='gcc -m32' */
                APPEND(language_flags, *argument);
        if (!command_expand(language->flags, spec->variables.items, &language_flags, err))
            return false;
        APPEND(versions, command_version(language->compiler, spec->variables.items));
        APPEND(all_flags, join_strings(language_flags, " "));
    }
    string_list parts = split_string(join_strings(all_flags, "; "), "");
    if (!command_expand("$LDFLAGS $LDLIBS", spec->variables.items, &parts, err))
        return false;
    FOR_EACH (define, spec->defines)
        APPEND(parts, format_string("-D%s", *define));
    *compiler = join_strings(versions, "; ");
    *flags = join_strings(parts, " ");
    return true;
}

/* Selects the command, and turns its outcome into a diagnostic and an exit code. */
#include "bench/cli/commands.h"
#include "bench/cli/common/console.h"
#include "bench/harness/worker/worker.h"
#include "bench/judge/entry.h"
#include "bench/result/version.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/printable.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const component *const optional_component = &judge_component;

typedef LIST_OF(const subcommand *) command_list;

/* In the order of --help. Timing has no name, and is the default. */
static command_list list_commands(void)
{
    command_list commands = {0};
    APPEND(commands, &solve_command);
    APPEND(commands, &gen_command);
    APPEND(commands, &fuzz_command);
    for (const subcommand *const *added = optional_component->commands; *added; added++)
        APPEND(commands, *added);
    APPEND(commands, &compare_command);
    APPEND(commands, &merge_command);
    APPEND(commands, &list_command);
    return commands;
}

static void exit_out_of_memory(void)
{
    fputs("bench: out of memory\n", stderr);
    exit(EXIT_ERROR);
}

/* Installed until a command has something to clean up, and catches the signal itself. */
static void exit_on_signal(int /* signal_number */)
{
    _exit(EXIT_INTERRUPTED);
}

static void prepare_process(void)
{
    set_out_of_memory_handler(exit_out_of_memory);
    signal(SIGINT, exit_on_signal);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, children leave no status */
    /* A closed pipe and a file size limit then show as failed writes. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* A closed standard stream stays unusable, but no file may reuse its descriptor. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static const char *format_full_name(const subcommand *selected)
{
    return selected->name ? format_string("bench %s", selected->name) : "bench";
}

static void print_help(const subcommand *selected)
{
    printf("Usage: %s [OPTION...] %s\n\n%s\n\n", format_full_name(selected), selected->operands,
           selected->details);
    if (selected == &timing_command) {
        const command_list commands = list_commands();
        puts("Commands, each with its own --help:");
        FOR_EACH (row, commands)
            if (!(*row)->unavailable_reason)
                printf("  %-10s%s\n", (*row)->name, (*row)->summary);
        putchar('\n');
    }
    print_options(stdout, selected->options);
    printf("\nExamples:\n%s\n", selected->examples);
}

static void check_operands(option_parser *parser, const subcommand *selected)
{
    const string_list operands = parser->line->operands;
    if (selected == &timing_command && operands.count > 0) {
        const command_list commands = list_commands();
        string_list names = {0};
        FOR_EACH (row, commands)
            APPEND(names, (*row)->name);
        if (path_exists(operands.items[0]) && !contains_string(names, operands.items[0]))
            reject(parser, "%s needs an option of its own, such as --input or --plugin",
                   operands.items[0]);
        parse_choice(parser, "command", operands.items[0], names);
        reject(parser, "the command goes first, as in 'bench %s [OPTION...]'", operands.items[0]);
    }
    if (operands.count > selected->max_operands)
        reject(parser, "unexpected argument '%s'", operands.items[selected->max_operands]);
    if (operands.count < selected->min_operands)
        reject(parser, "%s needs %s", selected->name, selected->operands);
    if (!parser->ok)
        error_format(parser->err, "%s; see '%s --help'", format_string("%s", parser->err->message),
                     format_full_name(selected));
}

static exit_code run_command(const subcommand *selected, option_parser *parser)
{
    if (selected->unavailable_reason) {
        parser->ok = FAIL(parser->err, "%s", selected->unavailable_reason);
    } else if (has_option(parser, &OPTION_HELP)) {
        print_help(selected);
        return EXIT_OK;
    } else if (has_option(parser, &OPTION_VERSION)) {
        puts("bench (Strange Lift) " BUILD_VERSION);
        return EXIT_OK;
    } else {
        check_operands(parser, selected);
    }
    const command_context context = {.output = parse_output_config(parser),
                                     .component = optional_component};
    if (!invalidate_reports(&context.output, parser->line->text, parser->err) || !parser->ok)
        return EXIT_ERROR;
    FOR_EACH (file, context.output.files)
        if (!check_report_file(file, parser->err))
            return EXIT_ERROR;
    return selected->execute(parser, &context);
}

static exit_code dispatch_command(int argc, const char **argv, error *err)
{
    const command_list commands = list_commands();
    const subcommand *selected = &timing_command;
    FOR_EACH (row, commands)
        if (argc > 1 && strcmp(argv[1], (*row)->name) == 0)
            selected = *row;
    string_list quoted = {0};
    APPEND(quoted, "bench");
    for (int i = 1; i < argc; i++)
        APPEND(quoted, quote_for_shell(argv[i]));
    command_line line = {.text = join_strings(quoted, " ")};
    const int offset = selected != &timing_command;
    const bool ok = parse_command_line(selected->options, argc - offset, argv + offset, &line, err);
    return run_command(selected, &(option_parser){.line = &line, .ok = ok, .err = err});
}

int main(int argc, const char **argv)
{
    if (argc == 4 && strcmp(argv[1], WORKER_OPTION) == 0)
        run_worker((char **)argv);
    prepare_process();
    error err = {0};
    exit_code code = dispatch_command(argc, argv, &err);
    if ((fflush(stdout) != 0 || ferror(stdout)) && code != EXIT_ERROR) {
        error_from_errno(&err, "write to", "standard output");
        code = EXIT_ERROR;
    }
    if (is_interrupted()) {
        print_diagnostic("interrupted");
        return EXIT_INTERRUPTED;
    }
    if (code == EXIT_ERROR && err.message[0])
        print_diagnostic("%s", err.message);
    return (int)code;
}

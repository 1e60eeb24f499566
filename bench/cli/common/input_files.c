#include "bench/cli/common/input_files.h"

#include "bench/cli/common/console.h"
#include "support/files.h"

bool find_all_inputs(string_list paths, const input_filter *filter, string_list *inputs,
                     string_list *orphans, error *err)
{
    FOR_EACH (path, paths) {
        string_list files = {}, hidden = {};
        if (!files_collect(*path, &files, &hidden, err))
            return false;
        FOR_EACH (directory, hidden)
            print_diagnostic("note: skipped the hidden directory %s; name it to include it",
                             *directory);
        const size_t previous_count = inputs->count;
        FOR_EACH (file, files) {
            if (*file == *path || path_has_extension(*file, ".in"))
                APPEND(*inputs, *file);
            else if (find_sibling_files(*file, ".in").count == 0 &&
                     !(filter->is_metadata && filter->is_metadata(*file)))
                APPEND(*orphans, *file);
        }
        if (inputs->count == previous_count)
            return FAIL(err, "%s contains no %sfile", *path, files.count ? ".in " : "");
    }
    return true;
}

bool find_valid_inputs(string_list paths, const input_filter *filter, string_list *inputs,
                       error *err)
{
    string_list all = {0}, orphans = {0};
    if (!find_all_inputs(paths, filter, &all, &orphans, err))
        return false;
    if (orphans.count > 0)
        print_diagnostic("note: skipped %s with no .in file of the same name, such as %s",
                         format_quantity(orphans.count, "file"), orphans.items[0]);
    size_t invalid_count = 0;
    FOR_EACH (file, all) {
        if (!contains_string(paths, *file) && filter->must_be_invalid &&
            filter->must_be_invalid(*file))
            invalid_count++;
        else
            APPEND(*inputs, *file);
    }
    if (invalid_count > 0 && invalid_count == all.count)
        return FAIL(err, "%s contains only inputs that are meant to be invalid", paths.items[0]);
    if (invalid_count > 0)
        print_diagnostic("note: skipped %s in invalid_input",
                         format_quantity(invalid_count, "file"));
    return true;
}

/* The names that commands accept, as a report. */
#include "bench/report/tables/sections.h"

report report_listing(const name_listing *result)
{
    report r = {.title = "bench list", .outcome = OUTCOME_PASS, .listing = result};
    APPEND(r.records.rows, CELLS("list", "name", "summary"));
    for (const field *list = listing_fields; list->type == FIELD_OBJECTS; list++) {
        const entry_list *entries = (const void *)((const char *)result + list->offset);
        APPEND(r.tables, make_table(list->heading, entry_fields, ROWS(*entries)));
        FOR_EACH (entry, *entries) {
            APPEND(r.records.rows, CELLS(list->key, entry->name, entry->summary));
            APPEND(r.checks, (check){.name = format_string("%s/%s", list->key, entry->name),
                                     .notes = CELLS(entry->summary)});
        }
    }
    return r;
}

#include "bench/harness/plugin/elf_file.h"

#include "support/files.h"

#include <link.h>
#include <stdlib.h>
#include <xxhash.h>

elf_summary read_elf_summary(const char *library)
{
    elf_summary summary = {.dynamic_names = ""};
    char *file = file_read(library, &(size_t){}, &(error){});
    const ElfW(Ehdr) *header = (void *)file;
    for (size_t i = 0; header && i < header->e_shnum; i++) {
        const ElfW(Shdr) *sections = (void *)(file + header->e_shoff), *section = &sections[i];
        if (section->sh_flags & SHF_ALLOC &&
            (section->sh_type == SHT_PROGBITS || section->sh_type == SHT_NOBITS))
            summary.code_hash = XXH3_64bits_withSeed(
                file + section->sh_offset, section->sh_type == SHT_NOBITS ? 0 : section->sh_size,
                summary.code_hash + section->sh_size);
        if (section->sh_type != SHT_DYNSYM)
            continue;
        const ElfW(Shdr) *table = &sections[section->sh_link];
        char *text = file + table->sh_offset;
        for (size_t j = 0; j < table->sh_size; j++)
            text[j] = (char)(text[j] ? text[j] : '\n');
        summary.dynamic_names = format_string("%.*s", (int)table->sh_size, text);
    }
    free(file);
    return summary;
}

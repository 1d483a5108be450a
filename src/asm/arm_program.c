#include "asm/arm_program.h"

bs_arm_piece *bs_arm_add_piece(bs_arm_program *program, const char *name, bs_arm_section section,
                               const char *comment) {
    bs_arm_piece *piece = BS_APPEND(program->pieces);
    *piece = (bs_arm_piece){.name = name, .comment = comment, .section = section};
    return piece;
}

static int compare_symbols(const void *first, const void *second) {
    return strcmp(((const bs_arm_symbol *)first)->name, ((const bs_arm_symbol *)second)->name);
}

uint32_t bs_arm_address(const bs_arm_program *program, const char *name) {
    for (;;) {
        const bs_arm_symbol *found = bsearch(&(bs_arm_symbol){name}, program->symbols.at,
                                             program->symbols.count, sizeof *found, compare_symbols);
        if (!found->same_as)
            return found->address;
        name = found->same_as;
    }
}

static void encode(const bs_arm_program *program, const bs_arm_piece *piece, bs_buffer *out) {
    uint32_t address = piece->address;
    BS_EACH(const bs_arm_item, item, piece->code) {
        uint32_t target = item->symbol ? bs_arm_address(program, item->symbol) : 0;
        bs_buffer_add_le(
            out, item->word + (item->kind == ARM_BRANCH ? (target - address - 8) >> 2 & 0xFFFFFF : target),
            4);
        address += 4;
    }
}

const char *bs_arm_link(bs_arm_program *program, uint32_t rom, uint32_t iwram, uint32_t ewram) {
    program->symbols.count = 0;
    program->rom.size = 0;
    program->iwram.size = 0;
    for (bs_arm_section section = 0; section < ARM_SECTIONS; section++)
        BS_EACH(bs_arm_piece, piece, program->pieces)
            if (piece->section == section) {
                uint32_t *next = section == ARM_IN_ROM ? &rom : section == ARM_IN_EWRAM ? &ewram : &iwram;
                piece->address = *next;
                *BS_APPEND(program->symbols) =
                    (bs_arm_symbol){.name = piece->name, .address = *next + 4 * (uint32_t)piece->entry};
                *next += (uint32_t)(4 * piece->code.count + piece->reserved);
            }
    BS_EACH(const bs_arm_symbol, alias, program->aliases)
        *BS_APPEND(program->symbols) = *alias;
    if (!program->symbols.at)
        return NULL;
    qsort(program->symbols.at, program->symbols.count, sizeof(bs_arm_symbol), compare_symbols);
    for (size_t i = 1; i < program->symbols.count; i++)
        if (compare_symbols(&program->symbols.at[i - 1], &program->symbols.at[i]) == 0)
            return program->symbols.at[i].name;
    for (bs_arm_section section = 0; section < ARM_SECTIONS; section++)
        BS_EACH(const bs_arm_piece, piece, program->pieces)
            if (piece->section == section)
                encode(program, piece, section == ARM_IN_ROM ? &program->rom : &program->iwram);
    return NULL;
}

void bs_arm_program_free(bs_arm_program *program) {
    BS_EACH(bs_arm_piece, piece, program->pieces)
        free(piece->code.at);
    free(program->pieces.at);
    free(program->aliases.at);
    free(program->symbols.at);
    bs_buffer_free(&program->rom);
    bs_buffer_free(&program->iwram);
    *program = (bs_arm_program){0};
}

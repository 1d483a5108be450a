// Puts a program into memory, from S-records or from its source.
#include "asm/easy68k/dialect.h"
#include "asm/srecord.h"
#include "base/random.h"
#include "base/text.h"
#include "machines/easy68k/state.h"

enum { USER_STACK = 0xFF0000, NOISE_BYTES = 100003 };
enum { ROM, READ_ONLY, PROTECTED, INVALID };

static void read_map(easy_machine *easy, const char *header) {
    static const char *const kinds[EASY_MAPS] = {"      ROM ", "     READ ", "PROTECTED ", "  INVALID "};
    for (int kind = 0; kind < EASY_MAPS; kind++)
        if (strncmp(header, kinds[kind], strlen(kinds[kind])) == 0 && strchr(header, ',')) {
            easy->maps[kind].first = (uint32_t)strtoull(header + strlen(kinds[kind]), NULL, 16);
            easy->maps[kind].end = (uint32_t)strtoull(strchr(header, ',') + 1, NULL, 16) + 1;
            easy->has_maps = true;
        }
}

bs_m68_permission bs_easy_check_maps(const easy_machine *easy, uint32_t address, int size, bool writing) {
    bool applies[EASY_MAPS] = {writing, writing, !(easy->cpu->system & M68_SUPERVISOR), true};
    for (int kind = INVALID; kind >= ROM; kind--)
        if (applies[kind] && address + (uint32_t)size > easy->maps[kind].first &&
            address < easy->maps[kind].end)
            return kind == ROM ? M68_IGNORE : M68_REFUSE;
    return M68_ALLOW;
}

bool bs_easy_was_loaded(const easy_machine *easy, uint32_t address) {
    BS_EACH(const easy_range, range, easy->loaded)
        if (address >= range->first && address < range->end)
            return true;
    return false;
}

bool bs_easy_is_source(const char *path) {
    return bs_equal_ignoring_case(bs_path_extension(path), ".x68");
}

static bool read_program(bs_image *image, bs_assembly *program, bs_diagnostics *diagnostics) {
    if (!bs_tidy_text(image->path, &image->contents, diagnostics))
        return false;
    char *text = (char *)image->contents.data;
    return bs_easy_is_source(image->path)
               ? bs_assemble(&bs_easy68k_dialect,
                             &(bs_source){image->path, text, .confined = true, .keeps_line_table = true},
                             program, diagnostics)
               : bs_read_srecords(image->path, text, program, diagnostics);
}

static int by_address(const void *first, const void *second) {
    const bs_label *a = first, *b = second;
    return a->address != b->address ? (a->address < b->address ? -1 : 1) : strcmp(a->name, b->name);
}

static void keep_labels(const bs_assembly *program, bs_symbols *symbols) {
    BS_EACH(const bs_definition, symbol, program->symbols)
        if (symbol->is_label)
            *BS_APPEND(symbols->labels) =
                (bs_label){.address = (uint32_t)symbol->value,
                           .name = bs_strings_add(&symbols->names, "%s", symbol->name)};
    if (symbols->labels.at)
        qsort(symbols->labels.at, symbols->labels.count, sizeof(bs_label), by_address);
}

// The noise repeats, since making 16 MB of it takes longer than many a run.
static void add_noise(uint8_t *memory, int seed) {
    bs_random_fill(&(bs_random){(uint64_t)seed}, memory + EASY_VECTOR_BYTES, NOISE_BYTES);
    for (size_t at = EASY_VECTOR_BYTES + NOISE_BYTES; at < M68_MEMORY; at += NOISE_BYTES)
        memcpy(memory + at, memory + EASY_VECTOR_BYTES, BS_MIN(NOISE_BYTES, M68_MEMORY - at));
}

bool bs_easy_load(easy_machine *easy, bs_image *image, bs_diagnostics *diagnostics) {
    bs_m68000 *cpu = easy->cpu;
    bs_assembly program = {0};
    int noise = 0;
    bool good = bs_setting_number(image->settings, "noise", 1, INT32_MAX, &noise, diagnostics) &&
                read_program(image, &program, diagnostics);
    easy->noisy = noise;
    memset(cpu->memory, 0xFF, M68_MEMORY);
    if (noise)
        add_noise(cpu->memory, noise);
    cpu->memory[EASY_SWITCHES] = 0;
    cpu->memory[EASY_BUTTONS] = 0xFF;
    BS_EACH(const bs_segment, segment, program.segments) {
        memcpy(cpu->memory + segment->address, bs_buffer_text(&segment->bytes), segment->bytes.size);
        *BS_APPEND(easy->loaded) =
            (easy_range){.first = segment->address, .end = segment->address + (uint32_t)segment->bytes.size};
    }
    BS_EACH(char *, header, program.headers)
        read_map(easy, *header);
    keep_labels(&program, &easy->machine.symbols);
    bs_finish_lines(&program.line_table);
    easy->machine.symbols.source = program.line_table;
    program.line_table = (bs_line_table){0};
    cpu->guarded_below = EASY_VECTOR_BYTES;
    cpu->pc = program.entry;
    cpu->instruction = program.entry;
    cpu->r[M68_SP] = M68_MEMORY;
    cpu->other_sp = USER_STACK;
    bs_assembly_free(&program);
    return good;
}

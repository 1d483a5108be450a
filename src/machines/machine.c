#include "machines/machine.h"

#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "folders.h"
#include "machines/steadiness.h"

// The build defines BS_MACHINES from the folders here.
#define DECLARE(name) extern const bs_machine_type bs_##name##_machine;
#define LIST(name) &bs_##name##_machine,
BS_MACHINES(DECLARE)
const bs_machine_type *const bs_machine_types[] = {BS_MACHINES(LIST) NULL};

enum { MOST_RECORD_BYTES = 48 << 20 }; // as S-records, a 68000's memory takes over twice its size

static const bs_machine_type *type_of(const bs_image *image, bs_diagnostics *diagnostics) {
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
        if ((*type)->recognises(image))
            return *type;
    bs_buffer kinds = {0};
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
        bs_buffer_printf(&kinds, "%s%s", kinds.size ? ", or " : "", (*type)->images);
    bs_report(diagnostics, BS_BAD_INPUT, "%s: %s. Give %s.", image->path,
              image->contents.size ? "not an image that can be run" : "the file is empty",
              bs_buffer_text(&kinds));
    bs_buffer_free(&kinds);
    return NULL;
}

// A machine that assembled the program has its labels already.
static bool read_symbols(const bs_image *image, bs_symbols *symbols, bs_diagnostics *diagnostics) {
    const char *given = bs_setting(image->settings, "symbols");
    if (given)
        return bs_read_symbols(given, symbols, diagnostics);
    bool good = true;
    for (int i = 0; i < 2 && good && !symbols->labels.count; i++) {
        char *beside = bs_path_with_extension(image->path, i ? ".elf" : ".sym");
        good = !bs_is_file(beside) || bs_read_symbols(beside, symbols, diagnostics);
        free(beside);
    }
    return good;
}

static bool read_lines(const bs_image *image, bs_symbols *symbols, bs_diagnostics *diagnostics) {
    bs_line_table *table = &symbols->source;
    char *beside = bs_path_with_extension(image->path, BS_LINES_EXTENSION);
    bool good = table->lines.count || !bs_is_file(beside) || bs_read_lines(beside, table, diagnostics);
    bs_take_constants(symbols);
    free(beside);
    return good;
}

bs_machine *bs_open_machine(const char *path, const bs_settings *settings, bool read_only,
                            bs_diagnostics *diagnostics) {
    bs_image image = {.path = path, .settings = settings};
    size_t limit =
        bs_equal_ignoring_case(bs_path_extension(path), ".S68") ? MOST_RECORD_BYTES : BS_MAX_IMAGE_BYTES;
    const bs_machine_type *type =
        bs_read_file(path, limit, &image.contents, diagnostics) ? type_of(&image, diagnostics) : NULL;
    uint64_t hash = bs_hash(1, image.contents.data, image.contents.size);
    bs_machine *machine = type ? type->open(&image, diagnostics) : NULL;
    bs_buffer_free(&image.contents);
    if (!machine)
        return NULL;
    machine->type = type;
    machine->path = bs_format("%s", path);
    machine->image_hash = hash;
    machine->read_only = read_only || !bs_is_file(path);
    if (type->has_beam)
        machine->judge =
            bs_steadiness_new(machine->screen.width, machine->screen.height, &machine->statistics);
    if (bs_meter_start(machine, settings, diagnostics) &&
        read_symbols(&image, &machine->symbols, diagnostics) &&
        read_lines(&image, &machine->symbols, diagnostics))
        return machine;
    bs_close_machine(machine);
    return NULL;
}

void bs_close_machine(bs_machine *machine) {
    if (!machine)
        return;
    machine->type->close(machine);
    bs_symbols_free(&machine->symbols);
    bs_strings_free(&machine->warned);
    bs_steadiness_free(machine->judge);
    bs_picture_free(&machine->screen);
    free(machine->warned_places.at);
    free(machine->sound.at);
    free(machine->path);
    free(machine);
}

int bs_register_named(const bs_machine *machine, const char *name) {
    for (int i = 0; machine->type->registers[i].name; i++)
        if (bs_equal_ignoring_case(machine->type->registers[i].name, name))
            return i;
    return -1;
}

// Of the byte at `index` within a number.
static int shift_of(const bs_machine *machine, int index, int size) {
    return 8 * (machine->type->big_endian ? size - 1 - index : index);
}

uint32_t bs_peek(const bs_machine *machine, uint32_t address, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint32_t)machine->type->peek(machine, address + (uint32_t)i) << shift_of(machine, i, size);
    return value;
}

bool bs_poke(bs_machine *machine, uint32_t address, int size, uint32_t value) {
    for (int i = 0; i < size; i++)
        if (!machine->type->poke(machine, address + (uint32_t)i,
                                 (uint8_t)(value >> shift_of(machine, i, size))))
            return false;
    return true;
}

bool bs_push(bs_machine *machine, int size, uint32_t value) {
    const bs_machine_type *type = machine->type;
    type->set_register(machine, type->stack_pointer,
                       type->get_register(machine, type->stack_pointer) - (uint32_t)size);
    return bs_poke(machine, bs_stack_top(machine), size, value);
}

void bs_call_routine(bs_machine *machine, uint32_t address) {
    const bs_machine_type *type = machine->type;
    uint32_t here = bs_program_counter(machine);
    bs_note_call(&machine->calls, (bs_call){.from = here,
                                            .to = address,
                                            .returns_to = here,
                                            .stack = type->get_register(machine, type->stack_pointer)});
    type->leave_return(machine, address);
    type->set_register(machine, type->program_counter, address);
}

uint64_t bs_cycles(const bs_machine *machine) {
    return machine->type->cycles ? machine->type->cycles(machine) : machine->type->clock(machine);
}

bs_picture bs_present_screen(bs_machine *machine) {
    bs_picture picture = bs_picture_new(machine->screen.width, machine->screen.height);
    machine->type->render(machine, picture.pixels);
    return picture;
}

#include "machines/machine.h"

#include "base/file.h"
#include "base/text.h"
#include "folders.h"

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

bs_machine *bs_open_machine(const char *path, const bs_settings *settings, bool read_only,
                            bs_diagnostics *diagnostics) {
    bs_image image = {path, .settings = settings, read_only || !bs_is_file(path)};
    size_t limit =
        bs_equal_ignoring_case(bs_path_extension(path), ".S68") ? MOST_RECORD_BYTES : BS_MAX_IMAGE_BYTES;
    const bs_machine_type *type =
        bs_read_file(path, limit, &image.contents, diagnostics) ? type_of(&image, diagnostics) : NULL;
    bs_machine *machine = type ? type->open(&image, diagnostics) : NULL;
    bs_buffer_free(&image.contents);
    if (!machine)
        return NULL;
    machine->type = type;
    if (read_symbols(&image, &machine->symbols, diagnostics))
        return machine;
    bs_close_machine(machine);
    return NULL;
}

bool bs_run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics) {
    machine->sound.count = 0;
    bool good = machine->type->run_frame(machine, input, diagnostics);
    machine->statistics.frames += !machine->unfinished;
    return good;
}

void bs_close_machine(bs_machine *machine) {
    if (!machine)
        return;
    machine->type->close(machine);
    bs_symbols_free(&machine->symbols);
    bs_picture_free(&machine->screen);
    free(machine->sound.at);
    free(machine);
}

void bs_count_pass(bs_statistics *statistics, double work, bool late) {
    statistics->passes++;
    statistics->late_frames += late;
    statistics->total_work += statistics->last_work = work;
    if (work > statistics->most_work) {
        statistics->most_work = work;
        statistics->worst_frame = statistics->frames;
    }
}

#include "player/presets.h"

#include "asm/srecord.h"
#include "base/text.h"
#include "machines/describe.h"

enum { PAGE_BYTES = 1 << 16 };

static bool put_bytes(bs_machine *machine, const char *path, uint32_t address, const bs_buffer *bytes,
                      bs_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < bytes->size; i++)
        if (!machine->type->poke(machine, address + i, bytes->data[i]))
            return bs_bad_input(diagnostics, "%s: there is no RAM at $%X for its byte %u. Load it elsewhere.",
                                path, address + i, i);
    bs_note_access(machine, address, (int)bytes->size, true);
    return true;
}

static bool put_records(bs_machine *machine, const char *path, bs_buffer *text, bs_diagnostics *diagnostics) {
    if (!bs_looks_like_srecords(text))
        return bs_bad_usage(
            diagnostics, "--load: %s holds no S-records, so say where it goes, as in %s@$2000.", path, path);
    bs_assembly records = {0};
    bool good = bs_tidy_text(path, text, diagnostics) &&
                bs_read_srecords(path, (char *)text->data, &records, diagnostics);
    BS_EACH(const bs_segment, segment, records.segments)
        good = good && put_bytes(machine, path, segment->address, &segment->bytes, diagnostics);
    bs_assembly_free(&records);
    return good;
}

// Cuts "FILE@PLACE" in two, and gives the place, or NULL. A file's own name may have an @.
static const char *cut_place(char *value) {
    char *sign = bs_is_file(value) ? NULL : strrchr(value, '@');
    if (sign)
        *sign = 0;
    return sign ? sign + 1 : NULL;
}

static bool load(bs_machine *machine, char *path, bs_diagnostics *diagnostics) {
    const char *where = cut_place(path);
    bs_buffer contents = {0};
    bs_value_of place;
    bool good = bs_read_file(path, BS_MAX_IMAGE_BYTES, &contents, diagnostics);
    if (good && where)
        good = bs_evaluate_place(machine, where, &place, diagnostics) &&
               put_bytes(machine, path, place.address, &contents, diagnostics);
    else if (good)
        good = put_records(machine, path, &contents, diagnostics);
    bs_buffer_free(&contents);
    return good;
}

void bs_add_loaded_paths(const bs_settings *settings, bs_strings *paths) {
    bs_strings loads = bs_setting_values(settings, "load");
    BS_EACH(char *, value, loads) {
        cut_place(*value);
        bs_add_once(paths, *value);
    }
    bs_strings_free(&loads);
}

bool bs_apply_presets(bs_machine *machine, const bs_settings *settings, bs_diagnostics *diagnostics) {
    bs_strings loads = bs_setting_values(settings, "load"), sets = bs_setting_values(settings, "set");
    bool good = true;
    BS_EACH(char *, value, loads)
        good = good && load(machine, *value, diagnostics);
    BS_EACH(char *, value, sets)
        good = good && bs_assign(machine, *value, diagnostics);
    bs_strings_free(&loads);
    bs_strings_free(&sets);
    return good;
}

// ---- Blank memory ----

static uint8_t *flags_of(bs_blank_watch *watch, uint32_t address) {
    uint8_t **page = &watch->pages[address / PAGE_BYTES];
    if (!*page)
        *page = bs_alloc(PAGE_BYTES / 8, 1);
    return &(*page)[address % PAGE_BYTES / 8];
}

// On the 68000 and the 6809 these read what they are about to overwrite, and nothing comes of that.
static bool is_overwriting(const bs_machine *machine) {
    static const char *const patterns[] = {"clr*",  "move* sr,*", "st *",  "sf *",  "shi *", "sls *",
                                           "scc *", "scs *",      "sne *", "seq *", "svc *", "svs *",
                                           "spl *", "smi *",      "sge *", "slt *", "sgt *", "sle *"};
    bs_buffer text = {0};
    machine->type->disassemble(machine, machine->instruction, &text);
    bool overwrites = false;
    for (size_t i = 0; i < BS_COUNT(patterns); i++)
        overwrites |= bs_matches(patterns[i], bs_buffer_text(&text), true);
    bs_buffer_free(&text);
    return overwrites;
}

static bool note_access(void *context, uint32_t address, int size, bool writing) {
    bs_blank_watch *watch = context;
    bs_machine *machine = watch->machine;
    for (uint32_t at = address; at - address < (uint32_t)size; at++) {
        uint8_t *flags = flags_of(watch, at), bit = (uint8_t)(1 << at % 8);
        if (writing)
            *flags |= bit;
        else if (*flags & bit || !machine->type->starts_blank(machine, at))
            return false;
    }
    if (!writing && size && !is_overwriting(machine)) {
        bs_buffer place = {0};
        bs_add_place(machine, address, &place);
        bs_warn_here(machine, "it reads %s, which was never written", bs_buffer_text(&place));
        bs_buffer_free(&place);
    }
    return false;
}

bs_blank_watch *bs_watch_blank_reads(bs_machine *machine) {
    bs_blank_watch *watch = bs_alloc(1, sizeof *watch);
    watch->machine = machine;
    machine->watchpoint = note_access;
    machine->watchpoint_context = watch;
    return watch;
}

void bs_blank_watch_free(bs_blank_watch *watch) {
    for (size_t i = 0; watch && i < BS_COUNT(watch->pages); i++)
        free(watch->pages[i]);
    free(watch);
}

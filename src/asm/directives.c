// What every dialect's directives come down to: output, values and other files.
#include "asm/front.h"

#include "base/folder.h"

enum { MOST_OUTPUT = 32 << 20, MOST_INCLUDED = 64 << 20, MOST_FILES = 4096, SEARCH_WORK = 4096 };

// ---- Output ----

static bool has_room(bs_assembler *as, int64_t bytes) {
    if (bytes < 0)
        return bs_asm_error(as, as->line.operands, "a count cannot be negative.");
    return as->discards || as->address + bytes <= (int64_t)as->dialect->last_address + 1 ||
           bs_asm_error(as, as->line.operation_at, "this runs past the last address, $%X.",
                        as->dialect->last_address);
}

// A macro's bytes belong to the line that uses it, and the lines of its body only mark where they begin.
static void note_line(asm_front *front, uint32_t address, uint32_t size) {
    bs_line_table *table = &front->as.assembly->line_table;
    const asm_input *user = front->input;
    while (user->macro)
        user = user->outer;
    bool begins_line = !front->line_has_bytes;
    front->line_has_bytes = true;
    if (user != front->input && !front->in_directive && begins_line)
        bs_add_line(table, front->input->lines.path,
                    (bs_line){.address = address, .line = front->input->lines.number, .is_statement = true});
    bs_add_line(table, user->lines.path,
                (bs_line){.address = address,
                          .size = size,
                          .line = user->lines.number,
                          .is_statement = !front->in_directive});
}

// Where the bytes go, or NULL.
static uint8_t *extend(bs_assembler *as, int64_t bytes, int item_size) {
    asm_front *front = bs_asm_front(as);
    bs_assembly *assembly = as->assembly;
    uint32_t address = as->address;
    if (!has_room(as, bytes))
        return NULL;
    as->address += (uint32_t)bytes;
    if (as->discards || !bytes)
        return NULL;
    front->emitted += (size_t)bytes;
    if (front->emitted > MOST_OUTPUT) {
        bs_asm_error(as, as->line.operation_at, "the output is beyond the limit of %d MB.",
                     MOST_OUTPUT >> 20);
        return NULL;
    }
    bs_segment *segment =
        assembly->segments.count ? &assembly->segments.at[assembly->segments.count - 1] : NULL;
    if (!segment || segment->address + segment->bytes.size != address) {
        segment = BS_APPEND(assembly->segments);
        *segment = (bs_segment){address};
    }
    if (front->source->keeps_lines) {
        bs_assembled_line *line = &assembly->lines.at[assembly->lines.count - 1];
        if (!line->size) {
            line->address = address;
            line->segment = assembly->segments.count - 1;
            line->offset = segment->bytes.size;
        }
        line->size += line->segment == assembly->segments.count - 1 ? (size_t)bytes : 0;
    }
    if (front->source->keeps_line_table)
        note_line(front, address, (uint32_t)bytes);
    uint8_t *sizes = bs_buffer_extend(&segment->item_sizes, (size_t)bytes);
    for (int64_t i = 0; i < bytes; i += item_size)
        sizes[i] = (uint8_t)item_size;
    return bs_buffer_extend(&segment->bytes, (size_t)bytes);
}

void bs_asm_fill(bs_assembler *as, int64_t count, uint32_t value, int size) {
    uint8_t *bytes = extend(as, count * size, size);
    for (int64_t i = 0; bytes && i < count * size; i++)
        bytes[i] = (uint8_t)(value >> 8 * (size - 1 - i % size));
}

void bs_asm_emit(bs_assembler *as, uint32_t value, int size) {
    bs_asm_fill(as, 1, value, size);
}

void bs_asm_reserve(bs_assembler *as, int64_t bytes) {
    if (has_room(as, bytes))
        as->address += (uint32_t)bytes;
}

// ---- Values ----

static void assign(bs_assembler *as, bs_symbol_kind kind) {
    const char *at = as->line.operands;
    bs_value value;
    if (bs_asm_expression(as, &at, &value))
        bs_asm_ends(as, at);
    bs_asm_define_label(as, value, kind);
}

void bs_asm_equ(bs_assembler *as) {
    assign(as, BS_CONSTANT);
}

void bs_asm_set(bs_assembler *as) {
    assign(as, BS_VARIABLE);
}

static const char *as_typed(const bs_assembler *as, const char *at) {
    return as->line.typed + (at - as->line.text);
}

void bs_asm_fail(bs_assembler *as) {
    bs_asm_error(as, as->line.operation_at, "%s",
                 *as->line.operands ? as_typed(as, as->line.operands)
                                    : "the source says that it fails here.");
}

// ---- Other files ----

static char *try_folder(const asm_front *front, const char *folder, const char *name) {
    char *path = front->source->confined ? bs_resolve_inside(folder, name) : bs_resolve_name(folder, name);
    if (path && bs_is_file(path))
        return path;
    free(path);
    return NULL;
}

// Beside the main source as EASy68K has it, then beside the including file, then in the given folders.
static char *search(const asm_front *front, const char *name) {
    const bs_strings *given = front->source->folders;
    char *path = NULL;
    for (size_t i = 0; !path && i < 2 + (given ? given->count : 0); i++) {
        char *folder = i == 0   ? bs_folder_of(front->source->path)
                       : i == 1 ? bs_folder_of(front->input->lines.path)
                                : bs_format("%s/", given->at[i - 2]);
        path = try_folder(front, folder, name);
        free(folder);
    }
    return path;
}

static bool load(asm_front *front, const char *name, bool text, asm_file *file) {
    bs_assembler *as = &front->as;
    bs_diagnostics attempt = {0};
    if (!bs_asm_spend(front, SEARCH_WORK))
        return false;
    if (front->files.count == MOST_FILES || front->file_bytes > MOST_INCLUDED)
        return bs_asm_error(as, as->line.operands, "over the limit of %d included files, or %d MB.",
                            MOST_FILES, MOST_INCLUDED >> 20);
    if (!(file->path = search(front, name)))
        return bs_asm_error(as, as->line.operands, "there is no file \"%s\"%s.", name,
                            front->source->confined
                                ? " inside the program's folder; only `blitsmith asm` looks outside it"
                                : "");
    bool good = bs_read_file(file->path, MOST_INCLUDED, &file->contents, &attempt) &&
                (!text || bs_tidy_text(file->path, &file->contents, &attempt));
    front->file_bytes += file->contents.size;
    if (!good)
        bs_asm_error(as, as->line.operands, "%s", attempt.error);
    bs_diagnostics_free(&attempt);
    return good;
}

// Each file is read once, however many passes there are. It has no path on failure.
static asm_file named_file(bs_assembler *as, bool text) {
    asm_front *front = bs_asm_front(as);
    const char *at = as_typed(as, as->line.operands);
    bool quoted = *at == '"' || *at == '\'';
    int length = (int)strcspn(at + quoted, !quoted ? " \t;" : *at == '"' ? "\"" : "'");
    const char *after = as->line.operands + quoted + length;
    bs_asm_ends(as, after + (quoted && *after));
    while (length && at[quoted + length - 1] == ' ')
        length--;
    char *name = bs_format("%.*s", length, at + quoted);
    asm_file file = {bs_format("%d%s\n%s", text, front->input->lines.path, name)}, found = {0};
    BS_EACH(const asm_file, known, front->files)
        found = strcmp(known->request, file.request) == 0 ? *known : found;
    bs_asm_spend(front, front->files.count);
    if (!found.path && load(front, name, text, &file)) {
        *BS_APPEND(front->files) = found = file;
        *BS_APPEND(as->assembly->included) =
            (bs_included_file){.name = bs_format("%s", name), .path = file.path, .is_text = text};
    } else {
        free(file.request);
        free(file.path);
        bs_buffer_free(&file.contents);
    }
    free(name);
    return found;
}

void bs_asm_include(bs_assembler *as) {
    asm_file file = named_file(as, true);
    const char *text = bs_buffer_text(&file.contents);
    if (file.path)
        bs_asm_read(bs_asm_front(as), &(asm_input){{file.path, text, text + file.contents.size}});
}

void bs_asm_end_file(bs_assembler *as) {
    asm_input *input = bs_asm_front(as)->input;
    for (; input->macro; input = input->outer)
        input->left = true;
    input->left = true;
}

void bs_asm_include_bytes(bs_assembler *as) {
    asm_file file = named_file(as, false);
    uint8_t *bytes = extend(as, (int64_t)file.contents.size, 1);
    if (bytes)
        memcpy(bytes, bs_buffer_text(&file.contents), file.contents.size);
}

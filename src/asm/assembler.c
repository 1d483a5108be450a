// The passes, and what is done with each line.
#include "asm/front.h"

#include "base/text.h"
#include "folders.h"

#include <ctype.h>

// The build defines BS_DIALECTS from the folders here.
#define DECLARE(name) extern const bs_dialect bs_##name##_dialect;
#define LIST(name) &bs_##name##_dialect,
BS_DIALECTS(DECLARE)
const bs_dialect *const bs_dialects[] = {BS_DIALECTS(LIST) NULL};

enum { MOST_PASSES = 24, MOST_MESSAGES = 20, LINE_WORK = 32, MOST_WORK = 128 << 20 };

// ---- Messages ----

char *bs_asm_place(const bs_assembler *as) {
    const asm_lines *lines = &bs_asm_front(as)->input->lines;
    return bs_format("%s:%d", lines->path, lines->number);
}

// In characters, not bytes.
static int column_of(const char *text, const char *at) {
    int column = 1;
    for (; at && text && *text && text != at; text++)
        column += (*text & 0xC0) != 0x80;
    return text == at ? column : 1;
}

static BS_PRINTF(4, 0) void add_message(const asm_front *front, bs_strings *messages, const char *at,
                                        const char *format, va_list arguments) {
    if (messages->count == MOST_MESSAGES)
        return;
    const asm_input *input = front->input, *caller = input;
    while (caller->macro)
        caller = caller->outer;
    char *message = bs_vformat(format, arguments);
    char *origin = input->macro ? bs_format(" (In the macro %s, used at %s:%d.)", input->macro,
                                            caller->lines.path, caller->lines.number)
                                : bs_format("%s", "");
    // They come with code that is pasted from a web page, and cannot be seen.
    const char *typed = front->as.line.typed;
    const char *hint =
        typed && strstr(typed, "\xC2\xA0") ? " The line has a no-break space: type its blanks again." : "";
    bs_strings_add(messages, "%s:%d:%d: %.300s%s%s", input->lines.path, BS_MAX(input->lines.number, 1),
                   front->generating ? column_of(front->generator_text, front->generator)
                                     : column_of(front->as.line.text, at),
                   message, hint, origin);
    free(origin);
    free(message);
}

bool bs_asm_error(bs_assembler *as, const char *at, const char *format, ...) {
    asm_front *front = bs_asm_front(as);
    if (front->line_failed)
        return false;
    front->line_failed = true;
    front->error_count++;
    va_list arguments;
    va_start(arguments, format);
    add_message(front, &as->assembly->errors, at, format, arguments);
    va_end(arguments);
    return false;
}

void bs_asm_warn(bs_assembler *as, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!as->hides_warnings)
        add_message(bs_asm_front(as), &bs_asm_front(as)->warnings, at, format, arguments);
    va_end(arguments);
}

bool bs_asm_spend(asm_front *front, size_t work) {
    front->work += work;
    if (front->work <= MOST_WORK)
        return true;
    front->line_failed = front->as.ended;
    front->as.ended = true;
    return bs_asm_error(
        &front->as, NULL,
        "the source expands beyond the limit of %d MB. Does a macro or an include repeat itself?",
        MOST_WORK >> 20);
}

// ---- Lines ----

void bs_asm_fold(char *text) {
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '\'';
        *text = quoted ? *text : (char)toupper((unsigned char)*text);
    }
}

static bool is_comment(const char *at) {
    return !*at || *at == ';' || *at == '*';
}

void bs_asm_split(bs_assembler *as, const char *typed, bs_statement *line) {
    *line = (bs_statement){.typed = typed, .text = bs_format("%s", typed)};
    if (as->dialect->folds_case)
        bs_asm_fold(line->text);
    const char *at = bs_asm_skip_blanks(line->text);
    bool spaced = as->dialect->spaced;
    size_t length = is_comment(at) ? 0 : strcspn(at, spaced ? " \t:;=" : " \t:;");
    if (length && (at == line->text || at[length] == ':')) {
        line->label = at;
        line->label_length = length;
        at = bs_asm_skip_blanks(at + length + (at[length] == ':'));
    }
    length = is_comment(at) ? 0 : spaced && *at == '=' ? 1 : strcspn(at, spaced ? " \t;\"" : " \t;");
    line->operation_at = at;
    line->operands = length ? bs_asm_skip_blanks(at + length) : at;
    if (!length || *line->operands == ';')
        line->operands += strlen(line->operands);
    if (as->dialect->has_sizes && length > 2 && at[length - 2] == '.') {
        line->size = (char)toupper((unsigned char)at[length - 1]);
        length -= 2;
    }
    line->operation_length = length;
    for (size_t i = 0; i < BS_MIN(length, sizeof line->operation - 1); i++)
        line->operation[i] = (char)toupper((unsigned char)at[i]);
}

void bs_asm_keep_line(asm_front *front, const char *text) {
    const bs_assembler *as = &front->as;
    bool in_macro = front->input->macro;
    if (front->source->keeps_lines)
        *BS_APPEND(as->assembly->lines) =
            (bs_assembled_line){.text = bs_format("%s", text),
                                .number = front->input->lines.number,
                                .address = as->address,
                                .expanded = in_macro || front->generating,
                                .hidden = as->hides_lines || (in_macro && !as->lists_macros) ||
                                          (front->generating && !as->lists_generated)};
}

const bs_directive *bs_asm_find_directive(const bs_dialect *dialect, const char *name) {
    const bs_directive *tables[] = {dialect->directives, dialect->inherited};
    for (size_t i = 0; i < BS_COUNT(tables) && tables[i]; i++)
        for (const bs_directive *directive = tables[i]; directive->name; directive++)
            if (*directive->name == *name && strcmp(directive->name, name) == 0)
                return directive;
    return NULL;
}

static void refuse_operation(asm_front *front) {
    bs_assembler *as = &front->as;
    const bs_statement *line = &as->line;
    const bs_dialect *variant = as->dialect->variant;
    bool is_variant = variant && bs_asm_find_directive(variant, line->operation);
    if (is_variant && !front->source->keeps_dialect) {
        front->wants_variant = true;
        as->ended = true;
    }
    if (is_variant)
        bs_asm_error(as, line->operation_at, "%s is a directive of --dialect %s.", line->operation,
                     variant->spelling);
    bs_asm_error(as, line->operation_at, "there is no instruction, directive or macro \"%s\".%s",
                 line->operation,
                 line->label == line->text ? " A word in column 1 is a label: indent instructions." : "");
}

static void obey(asm_front *front) {
    bs_assembler *as = &front->as;
    const char *operation = as->line.operation;
    const bs_directive *directive = bs_asm_find_directive(as->dialect, operation);
    bs_asm_check_label(front);
    if (as->skipping && !(directive && directive->kind == BS_CONDITIONAL)) {
        bs_asm_check_skipped(front);
        return;
    }
    if (directive && as->dialect->macros_first && bs_asm_is_macro(front))
        directive = NULL;
    front->line_has_bytes = false;
    front->in_directive = directive;
    if (directive) {
        if (directive->kind == BS_PLAIN)
            bs_asm_place_label(as);
        directive->handle(as);
    } else if (strcmp(operation, "MACRO") == 0) {
        bs_asm_define_macro(front);
    } else if (strcmp(operation, "MEXIT") == 0) {
        bs_asm_leave(as);
    } else if (strcmp(operation, "ENDM") == 0) {
        bs_asm_error(as, as->line.operation_at, "ENDM is outside any macro.");
    } else if (*operation && !as->dialect->instruction(as) && !bs_asm_call_macro(front)) {
        refuse_operation(front);
    }
    if (!as->skipping)
        bs_asm_place_label(as);
}

static void assemble_line(asm_front *front, const char *typed) {
    bs_statement outer = front->as.line;
    bs_asm_split(&front->as, typed, &front->as.line);
    bs_asm_keep_line(front, typed);
    obey(front);
    free(front->as.line.text);
    front->as.line = outer;
}

void bs_asm_generate(bs_assembler *as, const char *format, ...) {
    asm_front *front = bs_asm_front(as);
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments);
    va_end(arguments);
    front->generator_text = as->line.text;
    front->generator = as->line.operands;
    front->generating = true;
    assemble_line(front, text);
    front->generating = false;
    free(text);
}

char *bs_asm_next_line(asm_front *front) {
    asm_lines *lines = &front->input->lines;
    if (lines->next >= lines->end || front->as.ended || front->input->left)
        return NULL;
    size_t length = strcspn(lines->next, "\n");
    lines->number++;
    if (!bs_asm_spend(front, length + LINE_WORK))
        return NULL;
    char *line = memcpy(bs_alloc(length + 1, 1), lines->next, length);
    lines->next += length + (lines->next[length] != 0);
    return line;
}

void bs_asm_read(asm_front *front, asm_input *input) {
    bs_assembler *as = &front->as;
    if (front->depth > ASM_DEEPEST) {
        bs_asm_error(as, as->line.operation_at, "includes and macros are nested more than %d deep.",
                     ASM_DEEPEST);
        as->ended = true;
        return;
    }
    input->outer = front->input;
    front->input = input;
    front->depth++;
    for (char *line; (line = bs_asm_next_line(front)); free(line)) {
        front->line_failed = false;
        if (input->macro)
            line = bs_asm_expand(front, line);
        assemble_line(front, line);
    }
    front->depth--;
    front->input = input->outer ? input->outer : input;
}

// ---- Passes ----

static void forget_output(bs_assembly *assembly) {
    BS_EACH(bs_segment, segment, assembly->segments) {
        bs_buffer_free(&segment->bytes);
        bs_buffer_free(&segment->item_sizes);
    }
    BS_EACH(bs_assembled_line, line, assembly->lines)
        free(line->text);
    assembly->segments.count = assembly->lines.count = 0;
    bs_line_table_free(&assembly->line_table);
    bs_strings_free(&assembly->errors);
    bs_strings_free(&assembly->headers);
}

static void define_given(asm_front *front, const char *definition) {
    char *name = bs_format("%s", definition), *equals = strchr(name, '=');
    size_t length = equals ? (size_t)(equals - name) : strlen(name);
    int64_t number = 1;
    if (front->as.dialect->folds_case)
        bs_asm_fold(name);
    if (!length || bs_asm_name_length(&front->as, name) != length ||
        (equals && !bs_parse_number(definition + length + 1, &number)))
        bs_asm_error(&front->as, NULL, "a definition is NAME or NAME=NUMBER, not \"%s\".", definition);
    else
        bs_asm_define(front, name, length, definition, (bs_value){(int32_t)number}, BS_CONSTANT);
    free(name);
}

static void run_pass(asm_front *front, const char *text) {
    bs_assembler *as = &front->as;
    asm_input input = {{front->source->path, text, text + strlen(text)}};
    forget_output(as->assembly);
    bs_strings_free(&front->warnings);
    *as = (bs_assembler){
        .dialect = as->dialect, .assembly = as->assembly, .state = bs_alloc(1, as->dialect->state_size)};
    front->pass++;
    front->changed = front->line_failed = false;
    front->scope = front->work = front->emitted = front->error_count = 0;
    front->expansions = 0;
    front->conditions.count = 0;
    front->input = &input;
    for (size_t i = 0; front->source->defines && i < front->source->defines->count; i++)
        define_given(front, front->source->defines->at[i]);
    front->input = NULL;
    bs_asm_read(front, &input);
    front->line_failed = false;
    bs_asm_check_conditions_closed(front);
    bs_asm_settle_symbols(front);
    if (front->changed && front->pass == MOST_PASSES)
        bs_asm_error(as, NULL, "the labels never settle: a size depends on an address that it moves.");
    if (as->dialect->end_pass)
        as->dialect->end_pass(as);
    front->input = NULL;
    free(as->state);
}

static void add_constants_to_table(bs_assembly *assembly) {
    bs_strings *constants = &assembly->line_table.constants;
    BS_EACH(const bs_definition, symbol, assembly->symbols)
        if (!symbol->is_label && constants->count < BS_MOST_CONSTANTS)
            bs_strings_add(constants, "%s %X", symbol->name, (unsigned)symbol->value);
}

static void hand_over(asm_front *front, bs_diagnostics *diagnostics) {
    bs_assembly *assembly = front->as.assembly;
    BS_EACH(asm_symbol, symbol, front->symbols) {
        if (symbol->name && symbol->pass == front->pass && symbol->kind <= BS_VARIABLE)
            *BS_APPEND(assembly->symbols) =
                (bs_definition){symbol->name, symbol->value.number, symbol->kind == BS_LABEL};
        else
            free(symbol->name);
        free(symbol->key);
        free(symbol->parameters);
    }
    bs_asm_index_symbols(assembly);
    if (front->source->keeps_line_table)
        add_constants_to_table(assembly);
    BS_EACH(asm_file, file, front->files) {
        *BS_APPEND(assembly->files) = file->path;
        if (file->path)
            bs_note_read(diagnostics, file->path);
        free(file->request);
        bs_buffer_free(&file->contents);
    }
    BS_EACH(char *, warning, front->warnings)
        bs_warn(diagnostics, "%s", *warning);
    if (front->error_count > assembly->errors.count)
        bs_strings_add(&assembly->errors, "%s: and %zu more errors.", front->source->path,
                       front->error_count - assembly->errors.count);
    if (assembly->errors.count)
        bs_report(diagnostics, BS_BAD_INPUT, "%s", assembly->errors.at[0]);
    bs_strings_free(&front->warnings);
    free(front->files.at);
    free(front->symbols.at);
    free(front->slots);
    free(front->conditions.at);
}

// False, with nothing to free, if the source is in the dialect's variant.
static bool assemble_in(const bs_dialect *dialect, const bs_source *source, const char *text,
                        bs_assembly *assembly, bs_diagnostics *diagnostics) {
    asm_front front = {.as = {.dialect = dialect, .assembly = assembly}, .source = source};
    bs_strings_add(&assembly->files, "%s", source->path);
    do
        run_pass(&front, text);
    while (front.changed && !front.wants_variant && front.pass < MOST_PASSES && front.work <= MOST_WORK);
    bs_diagnostics dropped = {0};
    hand_over(&front, front.wants_variant ? &dropped : diagnostics);
    bs_diagnostics_free(&dropped);
    if (front.wants_variant)
        bs_assembly_free(assembly);
    return !front.wants_variant;
}

bool bs_assemble(const bs_dialect *dialect, const bs_source *source, bs_assembly *assembly,
                 bs_diagnostics *diagnostics) {
    *assembly = (bs_assembly){0};
    bs_buffer file = {0};
    bool readable = source->text || bs_read_text(source->path, &file, diagnostics);
    const char *text = source->text ? source->text : bs_buffer_text(&file);
    if (readable && !assemble_in(dialect, source, text, assembly, diagnostics))
        assemble_in(dialect->variant, source, text, assembly, diagnostics);
    bs_buffer_free(&file);
    return readable && !assembly->errors.count;
}

void bs_assembly_free(bs_assembly *assembly) {
    forget_output(assembly);
    BS_EACH(bs_definition, symbol, assembly->symbols)
        free(symbol->name);
    free(assembly->symbols.at);
    free(assembly->by_name);
    free(assembly->segments.at);
    free(assembly->lines.at);
    BS_EACH(bs_included_file, included, assembly->included)
        free(included->name);
    free(assembly->included.at);
    bs_strings_free(&assembly->files);
    *assembly = (bs_assembly){0};
}

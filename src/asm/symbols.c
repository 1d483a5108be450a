// The assembler's table of names.
#include "asm/front.h"

#include "base/random.h"
#include "base/text.h"

#include <ctype.h>

enum { MOST_SUGGESTIONS = 20 };

size_t bs_asm_name_length(const bs_assembler *as, const char *at) {
    size_t length = 0;
    bool at_sign = *at == '@' && strchr(as->dialect->name_signs, '@') && !isdigit((unsigned char)at[1]);
    if (isalpha((unsigned char)*at) || *at == '_' ||
        ((*at == '.' || at_sign) && (isalnum((unsigned char)at[1]) || at[1] == '_')))
        do
            length++;
        while (isalnum((unsigned char)at[length]) || at[length] == '_' ||
               (at[length] && strchr(as->dialect->name_signs, at[length])));
    return length;
}

static char *key_for(const asm_front *front, const char *name, size_t length) {
    const bs_dialect *dialect = front->as.dialect;
    int kept = (int)(dialect->significant ? BS_MIN(length, dialect->significant) : length);
    // As in lwasm, a name with an @ that a macro uses is private to that expansion.
    int expansion = memchr(name, '@', length) ? front->input->serial : 0;
    return dialect->is_local(name, length) ? bs_format("%zu %d %.*s", front->scope, expansion, kept, name)
                                           : bs_format("%.*s", kept, name);
}

static uint32_t *slot_for(const asm_front *front, const char *key) {
    size_t at = (size_t)(bs_hash(0xCBF29CE484222325u, key, strlen(key)) >> 8);
    for (;; at++) {
        uint32_t *slot = &front->slots[at & (front->slot_count - 1)];
        if (!*slot || strcmp(front->symbols.at[*slot - 1].key, key) == 0)
            return slot;
    }
}

static void make_room(asm_front *front) {
    if (front->symbols.count * 2 < front->slot_count)
        return;
    free(front->slots);
    front->slot_count = BS_MAX(front->slot_count * 4, 256);
    front->slots = bs_alloc(front->slot_count, sizeof *front->slots);
    for (size_t i = 0; i < front->symbols.count; i++)
        *slot_for(front, front->symbols.at[i].key) = (uint32_t)i + 1;
}

void bs_asm_note_use(const asm_front *front, const char *word, size_t length, const asm_symbol *symbol) {
    if (!front->source->note_use || !front->input)
        return;
    bs_use use = {.word = word,
                  .length = length,
                  .path = front->input->lines.path,
                  .line = front->input->lines.number,
                  .defined_in = symbol->path,
                  .defined_at = symbol->line,
                  .value = symbol->value.number,
                  .has_value = symbol->kind <= BS_VARIABLE};
    front->source->note_use(front->source->context, &use);
}

asm_symbol *bs_asm_find(asm_front *front, const char *name, size_t length) {
    make_room(front);
    char *key = key_for(front, name, length);
    uint32_t number = *slot_for(front, key);
    free(key);
    if (!number)
        return NULL;
    asm_symbol *symbol = &front->symbols.at[number - 1];
    if (symbol->name) // a macro has none, and its key is not how the source spells it
        bs_asm_note_use(front, name, length, symbol);
    return symbol;
}

static asm_symbol *add(asm_front *front, const char *name, size_t length, const char *spelling) {
    bool local = front->as.dialect->is_local(name, length);
    const char *owner =
        local && front->scope && front->symbols.at ? front->symbols.at[front->scope - 1].name : "";
    char *key = key_for(front, name, length);
    uint32_t *slot = slot_for(front, key);
    asm_symbol *symbol = BS_APPEND(front->symbols);
    *slot = (uint32_t)front->symbols.count;
    symbol->key = key;
    if (spelling)
        symbol->name =
            bs_format("%.100s%s%.*s", owner, local && *name != '.' ? "." : "", (int)length, spelling);
    return symbol;
}

static bool differ(bs_value a, bs_value b) {
    return a.number != b.number || a.undefined != b.undefined;
}

// A name may be defined again with the same value, as when two files include a third.
asm_symbol *bs_asm_define(asm_front *front, const char *name, size_t length, const char *spelling,
                          bs_value value, bs_symbol_kind kind) {
    asm_symbol *symbol = bs_asm_find(front, name, length);
    if (!symbol)
        symbol = add(front, name, length, spelling);
    if (symbol->name && kind != BS_VARIABLE && !front->as.dialect->is_local(name, length))
        front->scope = (size_t)(symbol - front->symbols.at) + 1;
    bool again = symbol->pass == front->pass;
    if (again && (kind != BS_VARIABLE || symbol->kind != BS_VARIABLE)) {
        bool redefines = front->as.dialect->redefines;
        if (!redefines && (differ(symbol->value, value) ||
                           (kind != symbol->kind && BS_MAX(kind, symbol->kind) >= BS_VARIABLE)))
            bs_asm_error(&front->as, name, "%.*s is already defined, at %s:%d.", (int)length, name,
                         symbol->path, symbol->line);
        if (!redefines)
            return symbol;
        if (kind != BS_VARIABLE && differ(symbol->value, value))
            bs_asm_warn(&front->as, name,
                        "%.*s was defined otherwise at %s:%d, and has its new value from here on.",
                        (int)length, name, symbol->path, symbol->line);
    }
    front->changed |= !symbol->pass;
    value.placed |= kind == BS_LABEL;
    if (!again)
        symbol->first = value;
    symbol->value = value;
    symbol->kind = kind;
    symbol->pass = front->pass;
    symbol->path = front->input->lines.path;
    symbol->line = front->input->lines.number;
    return symbol;
}

void bs_asm_settle_symbols(asm_front *front) {
    BS_EACH(asm_symbol, symbol, front->symbols) {
        bs_value ahead = front->as.dialect->redefines ? symbol->first : symbol->value;
        front->changed |= differ(symbol->ahead, ahead);
        symbol->ahead = ahead;
    }
}

void bs_asm_define_label(bs_assembler *as, bs_value value, bs_symbol_kind kind) {
    asm_front *front = bs_asm_front(as);
    bs_statement *line = &as->line;
    size_t length = line->label_length, good = length ? bs_asm_name_length(as, line->label) : 0;
    line->label_length = 0;
    if (!length)
        bs_asm_error(as, line->operation_at, "%s needs a name before it, in column 1.", line->operation);
    else if (good < length && !(good && line->label[good] == '.' && !*line->operands))
        bs_asm_error(
            as, line->label + good,
            "a label is made of letters, digits and underscores. If this is an instruction, indent it.");
    else
        bs_asm_define(front, line->label, length, line->typed + (line->label - line->text), value, kind);
    if (front->source->keeps_lines) {
        bs_assembled_line *kept = &as->assembly->lines.at[as->assembly->lines.count - 1];
        kept->value = value.number;
        kept->has_value = kind == BS_CONSTANT || kind == BS_VARIABLE;
        kept->address = kept->size ? kept->address : as->address;
    }
}

void bs_asm_place_label(bs_assembler *as) {
    if (as->line.label_length && as->dialect->own_label && as->dialect->own_label(as))
        as->line.label_length = 0;
    if (as->line.label_length)
        bs_asm_define_label(as, (bs_value){(int32_t)as->address}, as->discards ? BS_CONSTANT : BS_LABEL);
}

void bs_asm_define_hidden(bs_assembler *as, const char *name, int32_t number) {
    bs_asm_define(bs_asm_front(as), name, strlen(name), NULL, (bs_value){.number = number, .placed = true},
                  BS_CONSTANT);
}

void bs_asm_define_constant(bs_assembler *as, const char *name, size_t length, int32_t number) {
    bs_asm_define(bs_asm_front(as), name, length, name, (bs_value){.number = number}, BS_CONSTANT);
}

bool bs_asm_is_above(bs_assembler *as, const char *name, size_t length) {
    const asm_symbol *symbol = bs_asm_find(bs_asm_front(as), name, length);
    return symbol && symbol->pass == bs_asm_front(as)->pass;
}

bool bs_asm_look_up(bs_assembler *as, const char *name, size_t length, bs_value *value,
                    bs_symbol_kind *kind) {
    asm_front *front = bs_asm_front(as);
    const asm_symbol *symbol = bs_asm_find(front, name, length);
    if (!symbol || symbol->pass < front->pass - 1)
        return false;
    *value = symbol->pass == front->pass ? symbol->value : symbol->ahead;
    value->forward |= symbol->pass < front->pass;
    *kind = symbol->kind;
    return true;
}

void bs_asm_undefined(asm_front *front, const char *name, size_t length) {
    bool worth_a_hint = front->pass > 1 && !front->changed && front->error_count < MOST_SUGGESTIONS;
    size_t count = worth_a_hint ? front->symbols.count : 0;
    const char **keys = bs_alloc(count + 1, sizeof *keys);
    char *wanted = bs_format("%.*s", (int)length, name);
    for (size_t i = 0; i < count; i++)
        keys[i] = front->symbols.at[i].key;
    const char *nearest = bs_nearest_word(wanted, keys);
    if (nearest && !strchr(nearest, ' ') && strcmp(nearest, wanted) != 0)
        bs_asm_error(&front->as, name, "%s is not defined. Did you mean %s?", wanted, nearest);
    bs_asm_error(&front->as, name, "%s is not defined%s.", wanted,
                 front->as.dialect->is_local(name, length) ? " since the last label that is not local" : "");
    free(wanted);
    free(keys);
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const bs_definition *)first)->name, ((const bs_definition *)second)->name);
}

void bs_asm_index_symbols(bs_assembly *assembly) {
    size_t count = assembly->symbols.count;
    if (count)
        qsort(assembly->by_name = bs_duplicate(assembly->symbols.at, count * sizeof(bs_definition)), count,
              sizeof(bs_definition), compare_names);
}

const bs_definition *bs_assembly_find(const bs_assembly *assembly, const char *name) {
    return assembly->by_name ? bsearch(&(bs_definition){(char *)name}, assembly->by_name,
                                       assembly->symbols.count, sizeof(bs_definition), compare_names)
                             : NULL;
}

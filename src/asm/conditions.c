// Conditional assembly. Skipped lines are not read, so a misspelt ELSE among them would change the program in
// silence: the checks at the end look for those.
#include "asm/front.h"

#include "base/text.h"

#include <ctype.h>

static void set_skipping(bs_assembler *as, bool skipping) {
    if (skipping != as->skipping)
        bs_asm_front(as)->skipped_blocks = 0;
    as->skipping = skipping;
}

void bs_asm_if(bs_assembler *as, bool condition) {
    asm_front *front = bs_asm_front(as);
    *BS_APPEND(front->conditions) = (asm_condition){.path = front->input->lines.path,
                                                    .line = front->input->lines.number,
                                                    .was_skipping = as->skipping,
                                                    .taken = condition};
    set_skipping(as, as->skipping || !condition);
}

// NULL, with an error, if no condition can have another branch.
static asm_condition *open_condition(bs_assembler *as) {
    asm_front *front = bs_asm_front(as);
    if (!front->conditions.count) {
        bs_asm_error(as, as->line.operation_at, "no condition is open.");
        return NULL;
    }
    asm_condition *open = &front->conditions.at[front->conditions.count - 1];
    if (open->has_else) {
        bs_asm_error(as, as->line.operation_at, "the condition at %s:%d has had its ELSE.", open->path,
                     open->line);
        return NULL;
    }
    return open;
}

void bs_asm_else_if(bs_assembler *as, bool (*test)(bs_assembler *as)) {
    asm_condition *open = open_condition(as);
    if (!open)
        return;
    bool holds = !open->was_skipping && !open->taken && test(as);
    open->taken |= holds;
    set_skipping(as, !holds);
}

// The word at `at`, in upper case and without a leading dot.
static void read_word(const char *at, char word[16]) {
    at += *at == '.';
    size_t length = 0;
    for (; length < 15 && (isalnum((unsigned char)at[length]) || at[length] == '_'); length++)
        word[length] = (char)toupper((unsigned char)at[length]);
    word[length] = 0;
}

static bool is_conditional(const bs_assembler *as, const char *word) {
    const bs_directive *directive = bs_asm_find_directive(as->dialect, word);
    return directive && directive->kind == BS_CONDITIONAL;
}

void bs_asm_else(bs_assembler *as) {
    char word[16];
    read_word(as->line.operands, word);
    if (bs_starts_with(word, "IF") && is_conditional(as, word))
        bs_asm_warn(as, as->line.operands,
                    "all that follows ELSE is a comment. For another test, write ELSIF.");
    asm_condition *open = open_condition(as);
    if (!open)
        return;
    open->has_else = true;
    set_skipping(as, open->was_skipping || open->taken);
}

void bs_asm_end_if(bs_assembler *as) {
    asm_front *front = bs_asm_front(as);
    if (!front->conditions.count) {
        bs_asm_warn(as, as->line.operation_at, "no condition is open.");
        return;
    }
    front->conditions.count--;
    set_skipping(as, front->conditions.at[front->conditions.count].was_skipping);
}

// ---- What would else go unread ----

// As other assemblers name them.
static bool looks_conditional(const char *word) {
    static const char *const others[] = {"ELSE", "ELSIF", "ELSEIF", "ELIF", "ELSEC", "ENDIF", "ENDC", "FI"};
    for (size_t i = 0; i < BS_COUNT(others); i++)
        if (strcmp(word, others[i]) == 0)
            return true;
    return bs_starts_with(word, "IF") && strlen(word) <= 8 && !strchr(word, '_');
}

void bs_asm_check_skipped(asm_front *front) {
    bs_assembler *as = &front->as;
    const bs_statement *line = &as->line;
    char word[16];
    read_word(line->operation, word);
    if (bs_asm_find_directive(as->dialect, line->operation)) {
        // These are statements that make branches, as in EASy68K, where conditional assembly has no ELSE.
        front->skipped_blocks += (strcmp(word, "IF") == 0) - (strcmp(word, "ENDI") == 0);
        if (strcmp(word, "ELSE") == 0 && front->skipped_blocks <= 0)
            bs_asm_warn(
                as, line->operation_at,
                "this ELSE is skipped with all else up to ENDC: it goes only with a structured IF. Close "
                "the condition, and open the opposite one.");
    } else if (looks_conditional(word) && !bs_asm_is_macro(front)) {
        const bs_dialect *variant = as->dialect->variant;
        front->wants_variant |=
            variant && !front->source->keeps_dialect && bs_asm_find_directive(variant, line->operation);
        bs_asm_error(as, line->operation_at,
                     "there is no directive \"%s\", so it is not clear where the skipped lines end.",
                     line->operation);
    }
}

void bs_asm_check_label(asm_front *front) {
    bs_assembler *as = &front->as;
    const bs_statement *line = &as->line;
    if (!front->conditions.count || !line->label_length || line->label[line->label_length] == ':' ||
        *line->label == '.')
        return;
    char word[16];
    read_word(line->label, word);
    if (strlen(word) == line->label_length && is_conditional(as, word))
        bs_asm_warn(as, line->label, "%s in column 1 is a label. Indent it to make it a directive.", word);
}

void bs_asm_check_conditions_closed(asm_front *front) {
    bs_assembler *as = &front->as;
    if (!front->conditions.count)
        return;
    const asm_condition *open = &front->conditions.at[front->conditions.count - 1];
    if (as->skipping)
        bs_asm_error(as, NULL, "a false condition is still open at the end, from %s:%d. Close it with ENDC.",
                     open->path, open->line);
    else if (!as->ended && !front->input->left)
        bs_asm_warn(as, NULL, "the condition at %s:%d is never closed. End it with ENDC.", open->path,
                    open->line);
}

// IF, WHILE, REPEAT, FOR and DBLOOP, each turned into the compares and branches that EASy68K makes of it.
#include "asm/easy68k/state.h"

#include <stdio.h>

enum { MOST_WORDS = 12, DEEPEST = 1024, ALWAYS = 0, NEVER = 1, LABEL_SIZE = 16 };

typedef struct {
    bs_assembler *as;
    bs_strings words;
    const char *places[MOST_WORDS + 1];
    size_t next;
    char size;
    const char *extent; // of its branches: "", ".S" or ".L"
} statement;

typedef struct {
    const char *left, *right; // NULL for a bare condition
    int condition;
    char size;
} test;

static statement split_words(bs_assembler *as) {
    statement words = {as, .size = as->line.size ? as->line.size : 'W', .extent = ""};
    const char *at = as->line.operands;
    while (*at && *at != ';' && *at != '*' && words.words.count < MOST_WORDS) {
        const char *start = words.places[words.words.count] = at;
        bool quoted = false;
        for (int depth = 0; *at && (quoted || depth > 0 || !strchr(" \t;", *at)); at++) {
            quoted ^= *at == '\'';
            depth += quoted ? 0 : (*at == '(') - (*at == ')');
        }
        bs_strings_add(&words.words, "%.*s", (int)(at - start), start);
        at = bs_asm_skip_blanks(at);
    }
    words.places[words.words.count] = at;
    return words;
}

static const char *peek(const statement *words) {
    return words->next < words->words.count ? words->words.at[words->next] : "";
}

static bool take(statement *words, const char *word) {
    bool found = strcmp(peek(words), word) == 0;
    words->next += found;
    return found;
}

static bool expected(const statement *words, const char *what) {
    return bs_asm_error(words->as, words->places[words->next], "%s is expected here, with blanks round it.",
                        what);
}

static bool take_operand(statement *words, const char **operand) {
    *operand = peek(words);
    words->next += **operand != 0;
    return **operand || expected(words, "an operand");
}

static void take_extent(statement *words, const char *keyword) {
    const char *word = peek(words), *rest = word + strlen(keyword);
    if (strncmp(word, keyword, strlen(keyword)) == 0 &&
        (!*rest || strcmp(rest, ".S") == 0 || strcmp(rest, ".L") == 0))
        words->extent = rest;
    else if (strcmp(words->as->line.operation, "UNTIL") != 0)
        bs_asm_warn(words->as, words->places[words->next], "%s is expected here.", keyword);
}

// AND and OR give the second test a size of its own, which is a word unless they say otherwise.
static bool take_joint(statement *words, const char *joint, char *size) {
    const char *word = peek(words), *rest = word + strlen(joint);
    if (strncmp(word, joint, strlen(joint)) != 0 || (*rest && (*rest != '.' || strlen(rest) != 2)))
        return false;
    *size = *rest ? rest[1] : 'W';
    words->next++;
    return true;
}

static bool read_test(statement *words, char size, test *read) {
    *read = (test){.size = size};
    if (*peek(words) != '<' && !take_operand(words, &read->left))
        return false;
    const char *word = peek(words);
    size_t length = strlen(word);
    read->condition = length > 2 && *word == '<' && word[length - 1] == '>'
                          ? bs_m68_read_condition(word + 1, length - 2)
                          : -1;
    if (read->condition < 0)
        return expected(words, "a condition such as <EQ>");
    words->next++;
    return !read->left || take_operand(words, &read->right);
}

// Emits any compare, and gives the condition that then means that the test holds.
static int compare(const statement *words, const test *asked) {
    static const int mirrored[16] = {0, 1, 5, 4, 3, 2, 6, 7, 8, 9, 10, 11, 15, 14, 13, 12};
    if (!asked->left || !asked->right)
        return asked->condition;
    bool left_is_register = bs_m68_read_register(words->as, asked->left) >= 0;
    bool left_last = *asked->left != '#' && (*asked->right == '#' || left_is_register);
    bs_asm_generate(words->as, " CMP.%c %s,%s", asked->size, left_last ? asked->right : asked->left,
                    left_last ? asked->left : asked->right);
    // EASy68K does not mirror the condition between two postincrements, and programs are written to suit.
    bool both_in_memory = *asked->left != '#' && bs_m68_read_register(words->as, asked->right) < 0;
    return left_last || both_in_memory ? asked->condition : mirrored[asked->condition];
}

static int new_label(bs_assembler *as) {
    return ((easy_state *)as->state)->labels++;
}

static void place(bs_assembler *as, int label) {
    char name[LABEL_SIZE];
    snprintf(name, sizeof name, "_%08X", label);
    bs_asm_define_hidden(as, name, (int32_t)as->address);
}

static void branch(bs_assembler *as, int condition, const char *extent, int label) {
    if (condition != NEVER)
        bs_asm_generate(as, " B%s%s _%08X", condition == ALWAYS ? "RA" : bs_m68_conditions[condition], extent,
                        label);
}

static void branch_unless(statement *words, const char *keyword, int label) {
    test first, second;
    if (!read_test(words, words->size, &first))
        return;
    char size;
    bool either = take_joint(words, "OR", &size), both = !either && take_joint(words, "AND", &size);
    if ((either || both) && !read_test(words, size, &second))
        return;
    take_extent(words, keyword);
    int passed = new_label(words->as), holds = compare(words, &first);
    branch(words->as, either ? holds : holds ^ 1, either ? ".S" : words->extent, either ? passed : label);
    if (either || both)
        branch(words->as, compare(words, &second) ^ 1, words->extent, label);
    place(words->as, passed);
}

static bool read_assignment(statement *words, const char **counter) {
    const char *first;
    if (!take_operand(words, counter) || !(take(words, "=") || expected(words, "\"=\"")) ||
        !take_operand(words, &first))
        return false;
    if (strcmp(*counter, first) != 0)
        bs_asm_generate(words->as, " MOVE.%c %s,%s", words->size, first, *counter);
    return true;
}

static void open_for(statement *words, easy_block *block) {
    const char *counter, *last, *step = "#1";
    if (!read_assignment(words, &counter))
        return;
    bool down = take(words, "DOWNTO");
    if (!(down || take(words, "TO") || expected(words, "TO or DOWNTO")) || !take_operand(words, &last) ||
        (take(words, "BY") && !take_operand(words, &step)))
        return;
    take_extent(words, "DO");
    branch(words->as, ALWAYS, words->extent, block->exit);
    block->step = bs_format(" %s.%c %s,%s", down ? "SUB" : "ADD", words->size, step, counter);
    block->compare = bs_format(" CMP.%c %s,%s", words->size, last, counter);
    snprintf(block->branch, sizeof block->branch, "%s%s", down ? "BGE" : "BLE", words->extent);
}

void bs_easy_open_block(bs_assembler *as) {
    static const char *const pairs[][2] = {
        {"IF", "ENDI"}, {"WHILE", "ENDW"}, {"REPEAT", "UNTIL"}, {"FOR", "ENDF"}, {"DBLOOP", "UNLESS"}};
    easy_state *state = as->state;
    size_t kind = 0;
    while (strcmp(pairs[kind][0], as->line.operation) != 0)
        kind++;
    if (state->blocks.count == DEEPEST) {
        bs_asm_error(as, as->line.operation_at, "statements are nested more than %d deep.", DEEPEST);
        return;
    }
    bs_m68_align(as);
    statement words = split_words(as);
    easy_block block = {pairs[kind][0], pairs[kind][1], bs_asm_place(as), new_label(as)};
    block.exit = new_label(as);
    const char *counter;
    if (*block.opener == 'F')
        open_for(&words, &block);
    if (*block.opener == 'D' && read_assignment(&words, &counter))
        block.step = bs_format("%s", counter);
    place(as, block.top);
    if (*block.opener == 'I' || *block.opener == 'W')
        branch_unless(&words, *block.opener == 'I' ? "THEN" : "DO", block.exit);
    *BS_APPEND(state->blocks) = block;
    bs_strings_free(&words.words);
}

static void free_block(easy_block *block) {
    free(block->place);
    free(block->step);
    free(block->compare);
}

static void close_counted(statement *words, const easy_block *block) {
    test last = {.condition = NEVER};
    if (words->words.count && !read_test(words, words->size, &last))
        return;
    int leaves = last.condition == NEVER ? NEVER : compare(words, &last) ^ 1;
    bs_asm_generate(words->as, " DB%s %s,_%08X", bs_m68_conditions[leaves], block->step, block->top);
}

static void otherwise(bs_assembler *as, easy_block *block) {
    int skipped = block->exit;
    block->exit = new_label(as);
    branch(as, ALWAYS, as->line.size ? (char[]){'.', as->line.size, 0} : "", block->exit);
    place(as, skipped);
}

void bs_easy_close_block(bs_assembler *as) {
    easy_state *state = as->state;
    easy_block *block = state->blocks.count ? &state->blocks.at[state->blocks.count - 1] : NULL;
    bool is_else = strcmp(as->line.operation, "ELSE") == 0;
    if (!block) {
        bs_asm_error(as, as->line.operation_at, "%s has no structured statement to go with.",
                     as->line.operation);
        return;
    }
    if (strcmp(block->closer, is_else ? "ENDI" : as->line.operation) != 0) {
        bs_asm_error(as, as->line.operation_at, "the %s at %s needs its %s first.", block->opener,
                     block->place, block->closer);
        return;
    }
    bs_m68_align(as);
    if (is_else) {
        otherwise(as, block);
        return;
    }
    statement words = split_words(as);
    if (*block->opener == 'W')
        branch(as, ALWAYS, "", block->top);
    else if (*block->opener == 'R')
        branch_unless(&words, "DO", block->top);
    else if (*block->opener == 'D' && block->step)
        close_counted(&words, block);
    else if (block->step)
        bs_asm_generate(as, "%s", block->step);
    place(as, block->exit);
    if (block->compare) {
        bs_asm_generate(as, "%s", block->compare);
        bs_asm_generate(as, " %s _%08X", block->branch, block->top);
    }
    bs_strings_free(&words.words);
    free_block(block);
    state->blocks.count--;
}

void bs_easy_end_blocks(bs_assembler *as) {
    easy_state *state = as->state;
    BS_EACH(easy_block, block, state->blocks) {
        bs_asm_error(as, NULL, "the %s at %s has no %s.", block->opener, block->place, block->closer);
        place(as, block->exit);
        free_block(block);
    }
    free(state->blocks.at);
}

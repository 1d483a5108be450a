// Holds the end of a run to what its case expects. Each failure says what was expected, and what came.
#include "base/text.h"
#include "grade/attempt.h"
#include "machines/expression.h"

#include <inttypes.h>

enum { LONGEST_QUOTE = 200 };

// ---- Output ----

// Cuts out the next line, without the blanks at its end. NULL after the last.
static char *next_printed_line(char **rest) {
    if (!**rest)
        return NULL;
    char *line = *rest;
    size_t length = strcspn(line, "\n");
    *rest = line + length + (line[length] == '\n');
    while (length && strchr(" \t\r", line[length - 1]))
        length--;
    line[length] = '\0';
    return line;
}

static void compare_lines(bs_verdict *verdict, const bs_strings *expected, char *printed) {
    for (size_t number = 1; number <= expected->count || *printed; number++) {
        char *rest = number <= expected->count ? expected->at[number - 1] : (char[]){0};
        const char *want = next_printed_line(&rest);
        const char *got = next_printed_line(&printed);
        if (strcmp(want ? want : "", got ? got : "") == 0)
            continue;
        if (number > expected->count)
            bs_add_failure(verdict, "Output, line %zu: expected no more, but got \"%.*s\".", number,
                           LONGEST_QUOTE, got);
        else if (!got)
            bs_add_failure(verdict, "Output, line %zu: expected \"%s\", but the output had ended.", number,
                           want);
        else
            bs_add_failure(verdict, "Output, line %zu: expected \"%s\", but got \"%.*s\".", number,
                           want ? want : "", LONGEST_QUOTE, got);
        return;
    }
}

static void check_output(bs_attempt *attempt) {
    char *printed = bs_guest_text(attempt->output.data, attempt->output.size);
    bs_strings parts = bs_setting_values(&attempt->asked->lines, "contains");
    BS_EACH(char *, part, parts)
        if (!strstr(printed, *part))
            bs_add_failure(attempt->verdict, "Output: expected \"%s\" in it, but got \"%.*s\".", *part,
                           LONGEST_QUOTE, printed);
    bs_strings lines = bs_setting_values(&attempt->asked->lines, "prints");
    if (lines.count)
        compare_lines(attempt->verdict, &lines, printed);
    bs_strings_free(&lines);
    bs_strings_free(&parts);
    free(printed);
}

// ---- Registers and memory ----

static void add_number(bs_buffer *text, uint32_t value, int size) {
    int64_t top_bit = INT64_C(1) << (8 * size - 1);
    bs_buffer_printf(text, "%" PRId64 " ($%0*X)", (value ^ top_bit) - top_bit, 2 * size, value);
}

static void report_difference(bs_verdict *verdict, const char *place, uint32_t want, uint32_t got, int size) {
    bs_buffer text = {0};
    add_number(&text, want, size);
    bs_buffer_printf(&text, ", but got ");
    add_number(&text, got, size);
    bs_add_failure(verdict, "%s: expected %s.", place, bs_buffer_text(&text));
    bs_buffer_free(&text);
}

typedef struct {
    bs_attempt *attempt;
    const char *name;
    bs_value_of place; // of the next value
    uint32_t start;
    bs_diagnostics diagnostics;
} comparison;

static bool compare_value(comparison *compare, int64_t value, int size) {
    bs_value_of *place = &compare->place;
    int64_t mask = (INT64_C(1) << 8 * size) - 1;
    if (value > mask || value < -(mask + 1) / 2)
        return bs_bad_usage(&compare->diagnostics,
                            "%s: %" PRId64
                            " does not fit in %d bits. A size such as .l goes after the place.",
                            compare->name, value, 8 * size);
    bool in_memory = place->kind == BS_MEMORY;
    uint32_t got =
        in_memory ? bs_peek(compare->attempt->machine, place->address, size) : (uint32_t)place->value;
    uint32_t offset = in_memory ? place->address - compare->start : 0;
    place->address += (uint32_t)size;
    if (got == (value & mask))
        return true;
    char *name =
        offset ? bs_format("%s, %u bytes on", compare->name, offset) : bs_format("%s", compare->name);
    report_difference(compare->attempt->verdict, name, (uint32_t)(value & mask), got, size);
    free(name);
    return false;
}

// Text has a 0 after it, as in a preset.
static bool compare_item(comparison *compare, const char *item) {
    size_t length = strlen(item);
    if (length < 2 || *item != '"' || item[length - 1] != '"') {
        bs_value_of value;
        return bs_evaluate(compare->attempt->machine, item, &value, &compare->diagnostics) &&
               compare_value(compare, value.value, compare->place.size);
    }
    if (compare->place.kind == BS_REGISTER)
        return bs_bad_usage(&compare->diagnostics,
                            "%s: text is in memory. For what it points to, write [%s].", compare->name,
                            compare->name);
    bs_buffer got = {0};
    for (uint32_t i = 0; i <= length - 2; i++)
        bs_buffer_add_le(&got, bs_peek(compare->attempt->machine, compare->place.address + i, 1), 1);
    compare->place.address += (uint32_t)got.size;
    bool ends = !got.data[length - 2];
    bool same = ends && memcmp(got.data, item + 1, length - 2) == 0;
    if (!same)
        bs_add_failure(compare->attempt->verdict, "%s: expected %s, but got \"%s\"%s.", compare->name, item,
                       bs_buffer_text(&got),
                       ends || strlen(bs_buffer_text(&got)) < got.size ? "" : " and more");
    bs_buffer_free(&got);
    return same;
}

// Ends the text at the first `sign` outside quotation marks, and gives what follows; or NULL.
static char *cut_at(char *text, char sign) {
    char quote = 0;
    for (char *at = text; *at; at++) {
        bool is_comparison = sign == '=' && (at[1] == '=' || (at > text && strchr("=<>!", at[-1])));
        if (!quote && *at == sign && !is_comparison) {
            *at = '\0';
            return at + 1;
        }
        if (*at == quote)
            quote = 0;
        else if (!quote && strchr("\"'", *at))
            quote = *at;
    }
    return NULL;
}

static char *trimmed(char *text) {
    char *line = bs_next_line(&text);
    return line ? line : text;
}

static void check_values(comparison *compare, char *values) {
    const bs_machine *machine = compare->attempt->machine;
    if (!bs_evaluate(machine, compare->name, &compare->place, &compare->diagnostics))
        return;
    // "(sr & 4) = 0" would test the memory at 0 or 4.
    if (compare->place.kind == BS_NUMBER && *compare->name && strpbrk(compare->name + 1, "&|^") &&
        *compare->name != '[') {
        bs_report(&compare->diagnostics, BS_BAD_USAGE,
                  "%s is no register or place. To test its value, write (%s) == %s.", compare->name,
                  compare->name, trimmed(values));
        return;
    }
    bool is_read_already = compare->place.kind == BS_REGISTER || strchr("[*", *compare->name);
    if (!is_read_already &&
        !bs_evaluate_place(machine, compare->name, &compare->place, &compare->diagnostics))
        return;
    compare->start = compare->place.address;
    for (char *item = values; item;) {
        char *rest = compare->place.kind == BS_REGISTER ? NULL : cut_at(item, ',');
        item = compare_item(compare, trimmed(item)) ? rest : NULL;
    }
}

static void check_expectation(bs_attempt *attempt, char *line) {
    char *values = cut_at(line, '=');
    comparison compare = {.attempt = attempt, .name = trimmed(line)};
    bs_value_of truth;
    if (values)
        check_values(&compare, values);
    else if (bs_evaluate(attempt->machine, compare.name, &truth, &compare.diagnostics) && !truth.value)
        bs_add_failure(attempt->verdict, "Expected %s, but it is false.", compare.name);
    if (compare.diagnostics.error)
        bs_add_failure(attempt->verdict, "%s", compare.diagnostics.error);
    bs_diagnostics_free(&compare.diagnostics);
}

static void check_preserved(bs_attempt *attempt) {
    const bs_machine_type *type = attempt->machine->type;
    for (int number = 0; number < BS_MOST_REGISTERS; number++) {
        uint32_t now = attempt->preserved >> number & 1 ? type->get_register(attempt->machine, number) : 0;
        if (attempt->preserved >> number & 1 && now != attempt->before[number])
            bs_add_failure(attempt->verdict, "%s must be preserved: expected $%X, but got $%X.",
                           type->registers[number].name, attempt->before[number], now);
    }
}

// ---- The picture and the budget ----

// A transparent pixel of the expected picture stands for any.
static void compare_pictures(bs_attempt *attempt, const bs_picture *want, const bs_picture *got) {
    if (want->width != got->width || want->height != got->height) {
        bs_add_failure(attempt->verdict, "Picture: expected %dx%d pixels, but got %dx%d.", want->width,
                       want->height, got->width, got->height);
        return;
    }
    size_t wrong = 0;
    size_t first = 0;
    for (size_t i = bs_picture_pixels(want); i-- > 0;)
        if (want->pixels[i] & BS_OPAQUE && (want->pixels[i] ^ got->pixels[i]) & BS_RGB) {
            wrong++;
            first = i;
        }
    if (wrong)
        bs_add_failure(attempt->verdict,
                       "Picture: %zu pixels differ. At (%zu, %zu) expected #%06x, but got #%06x.", wrong,
                       first % (size_t)want->width, first / (size_t)want->width, want->pixels[first] & BS_RGB,
                       got->pixels[first] & BS_RGB);
}

static void check_picture(bs_attempt *attempt) {
    bs_picture screen = bs_present_screen(attempt->machine);
    compare_pictures(attempt, &attempt->asked->picture, &screen);
    bs_picture_free(&screen);
}

static void check_budget(bs_verdict *verdict, const char *unit, int64_t most, int64_t spent) {
    if (most && spent > most)
        bs_add_failure(verdict, "Budget: expected at most %" PRId64 " %s, but it took %" PRId64 ".", most,
                       unit, spent);
}

void bs_check_expectations(bs_attempt *attempt) {
    const bs_case *asked = attempt->asked;
    bs_verdict *verdict = attempt->verdict;
    check_output(attempt);
    bs_strings lines = bs_setting_values(&asked->lines, "expect");
    BS_EACH(char *, line, lines)
        check_expectation(attempt, *line);
    bs_strings_free(&lines);
    check_preserved(attempt);
    if (asked->picture.pixels)
        check_picture(attempt);
    check_budget(verdict, "cycles", asked->most_cycles, verdict->cycles);
    check_budget(verdict, "instructions", asked->most_instructions, verdict->instructions);
}
